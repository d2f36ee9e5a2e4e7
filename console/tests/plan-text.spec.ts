// The plan editor's edits to GeoJSON, and its geometry, without a browser.

import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "@playwright/test";
import fc from "fast-check";
import { gapIn, wayInto } from "../src/studio/plan/model/gaps";
import { type Point, rectangle, rounded, type Shape } from "../src/studio/plan/model/geometry";
import { applied, type Change, endOf } from "../src/studio/plan/model/json";
import { kindsOf } from "../src/studio/plan/model/kinds";
import { mentions, Namer } from "../src/studio/plan/model/naming";
import { type Feature, isFault, type Plan, readPlan } from "../src/studio/plan/model/reading";
import { snap } from "../src/studio/plan/model/snapping";
import { storeyOf } from "../src/studio/plan/model/storey";
import {
  addCorner,
  addFeatures,
  canLoseCorner,
  movePoints,
  newFeature,
  removeCorner,
  removeFeatures,
  removeUnderlay,
  setProperties,
  setUnderlay,
} from "../src/studio/plan/model/writing";
import { splicesOf } from "../src/studio/splices";
import { squash } from "../src/wording";

const EXAMPLES = resolve(import.meta.dirname, "../../examples");

function read(text: string): Plan {
  const plan = readPlan(text);
  if (isFault(plan)) throw new Error(`${plan.message} at ${plan.offset} of ${text}`);
  return plan;
}

function edited(plan: Plan, changes: Change[]): Plan {
  // It refuses changes that overlap.
  splicesOf(
    changes.map((own) => ({ ...own, file: "" })),
    () => plan.text,
  );
  return read(applied(plan.text, changes));
}

const sources = ({ text, features }: Plan) => features.map(({ node }) => text.slice(node.offset, endOf(node)));

const spaced = (value: unknown, padding: string) =>
  JSON.stringify(value, null, 1)
    .replace(/([[{])\n */g, `$1${padding}`)
    .replace(/\n *([\]}])/g, `${padding}$1`)
    .replace(/\n */g, " ");

/** As the examples are, as GDAL writes, minified, and pretty in three ways. */
const LAYOUTS: ((features: unknown[]) => string)[] = [
  (all) => `{"type": "FeatureCollection", "features": [\n${all.map((own) => spaced(own, "")).join(",\n")}\n]}\n`,
  (all) => `{\n"name": "ward",\n"features": [\n${all.map((own) => spaced(own, " ")).join(",\n")}\n]\n}\n`,
  (features) => JSON.stringify({ type: "FeatureCollection", features, crs: null }),
  (features) => JSON.stringify({ type: "FeatureCollection", features }, null, 2),
  (features) => JSON.stringify({ features, type: "FeatureCollection" }, null, "\t"),
  (features) =>
    JSON.stringify({ features }, null, 4).replace(
      /\[\n *([-\d][^\]]*?)\n *\]/g,
      (_, own) => `[${own.replace(/\n */g, " ")}]`,
    ),
];

const metres = fc.integer({ min: 100_000, max: 160_000 }).map((own) => own / 1000);
const point = fc.tuple(metres, metres);
const position = fc.oneof(point, fc.tuple(metres, metres, fc.constant(3.5)));
const run = (minLength: number) => fc.uniqueArray(position, { minLength, maxLength: 5, selector: (own) => own[0] });
const ring = fc.tuple(run(3), fc.boolean()).map(([own, isClosed]) => (isClosed ? [...own, own[0]] : own));
const some = <T>(item: fc.Arbitrary<T>) => fc.array(item, { minLength: 1, maxLength: 2 });
const collection = (...geometries: unknown[]) => ({ type: "GeometryCollection", geometries });
const geometry = fc.oneof(
  ...Object.entries({
    Point: position,
    MultiPoint: run(1),
    LineString: run(2),
    MultiLineString: some(run(2)),
    Polygon: some(ring),
    MultiPolygon: some(some(ring)),
  }).map(([type, coordinates]) => fc.record({ type: fc.constant(type), coordinates }, { noNullPrototype: true })),
  fc
    .tuple(some(ring), some(some(ring)))
    .map(([one, more]) =>
      collection({ type: "Polygon", coordinates: one }, null, collection({ type: "MultiPolygon", coordinates: more })),
    ),
  fc.constantFrom(null, { type: "GeometryCollection", geometries: [] }),
);
const words = fc.oneof(
  fc.constantFrom('Zoë’s "room", [1]', "a\\b\n🔥", "$&"),
  fc.string({ unit: "grapheme", minLength: 1 }),
);
const value = fc.oneof(words, fc.integer(), fc.boolean(), fc.array(fc.nat(3)));
const key = fc.constantFrom("name", "NAME", "class", "closes after", "Closes_After", "level", "fid");
const properties = fc.oneof(fc.dictionary(key, value, { noNullPrototype: true }), fc.constantFrom(null, undefined));
const feature = fc.record({
  type: fc.constant("Feature"),
  id: fc.option(fc.nat(), { nil: undefined }),
  properties,
  geometry,
});
const features = (minLength: number) => fc.array(feature, { minLength, maxLength: 5 });
const layout = fc.constantFrom(...LAYOUTS);
const plans = (minLength: number) => fc.tuple(layout, features(minLength)).map(([lay, all]) => read(lay(all)));
const chosen = fc
  .tuple(plans(1), fc.nat())
  .map(([plan, index]) => ({ plan, own: plan.features[index % plan.features.length] }));

/** It checks that no character outside that feature differs, and gives the feature as it now reads. */
function onlyChanged(plan: Plan, { node, index }: Feature, changes: Change[]): Feature {
  const after = edited(plan, changes);
  const now = after.features[index];
  expect(after.text.slice(0, now.node.offset)).toBe(plan.text.slice(0, node.offset));
  expect(after.text.slice(endOf(now.node))).toBe(plan.text.slice(endOf(node)));
  return now;
}

const shapeOf = (points: Point[]): Shape => ({ form: "polygon", runs: [points] });
const BAY = newFeature(
  { class: "Bedroom", name: "Bay 1", level: undefined },
  shapeOf(rectangle([0.004, -0.001], [5.126, 4])),
);

test("properties are set and unset in their own spelling, and nothing else changes", () => {
  const values = fc.uniqueArray(fc.tuple(key, fc.option(value, { nil: undefined })), {
    selector: ([own]) => squash(own),
  });
  fc.assert(
    fc.property(chosen, values, ({ plan, own }, entries) => {
      const now = onlyChanged(plan, own, setProperties(plan, own, Object.fromEntries(entries)));
      const expected = { ...(own.value.properties as object) };
      for (const [name, wanted] of entries) {
        const spellings = Object.keys(expected).filter((other) => squash(other) === squash(name));
        for (const spelling of spellings.length > 0 ? spellings : [name]) expected[spelling] = wanted;
      }
      expect(now.value.properties ?? {}).toEqual(expected);
      expect({ ...now.value, properties: null }).toEqual({ ...own.value, properties: null });
    }),
    { numRuns: 200 },
  );
});

test("a corner is moved, added or removed alone, and a closed ring stays closed", () => {
  const isClosed = ({ runs, sources }: Feature) =>
    runs.map((own, index) => sources[index].positions.length > own.length);
  const fresh = point.map(([x, y]): Point => [x + 100, y + 100]);
  fc.assert(
    fc.property(chosen, fc.nat(), fc.nat(), fresh, ({ plan, own }, anyRun, anyIndex, to) => {
      fc.pre(own.runs.length > 0);
      const run = anyRun % own.runs.length;
      const [points, index] = [own.runs[run], anyIndex % own.runs[run].length];
      const check = (changes: Change[], expected: readonly Point[]) => {
        const now = onlyChanged(plan, own, changes);
        expect(now.runs).toEqual(own.runs.with(run, expected));
        expect(isClosed(now)).toEqual(isClosed(own));
        expect(now.value.properties).toEqual(own.value.properties);
      };
      check(
        movePoints(own, (old, r, i) => (r === run && i === index ? to : old)),
        points.with(index, rounded(to)),
      );
      if (own.form !== "point")
        check(addCorner(plan, own, run, index, to), points.toSpliced(index + 1, 0, rounded(to)));
      check(removeCorner(plan, own, run, index), canLoseCorner(own, run) ? points.toSpliced(index, 1) : points);
    }),
    { numRuns: 200 },
  );
});

test("a collection is read as the engine reads it", () => {
  const of = (geometry: unknown) => read(JSON.stringify({ features: [{ geometry }] })).features[0];
  const [dot, empty] = [
    { type: "Point", coordinates: [1, 2] },
    { type: "Polygon", coordinates: [] },
  ];
  const dots = collection(empty, dot, null, collection({ type: "MultiPoint", coordinates: [[3, 4]] }));
  expect(of(dots)).toMatchObject({ form: "point", runs: [[[1, 2]], [[3, 4]]] });
  expect(
    of(
      collection(dot, {
        type: "LineString",
        coordinates: [
          [0, 0],
          [1, 1],
        ],
      }),
    ).runs,
  ).toEqual([]);
});

test("features come and go as if the file's own writer had written it", () => {
  fc.assert(
    fc.property(layout, features(1), features(1), fc.array(fc.boolean()), (lay, first, more, goes) => {
      const [plan, added] = [read(lay([BAY, ...first])), JSON.parse(JSON.stringify(more))];
      expect(edited(plan, addFeatures(plan, added)).text).toBe(lay([BAY, ...first, ...more]));
      const kept = [BAY, ...first].filter((_, index) => !goes[index]);
      const rest = edited(
        plan,
        removeFeatures(
          plan,
          plan.features.filter(({ index }) => goes[index]),
        ),
      );
      expect(sources(rest)).toEqual(sources(plan).filter((_, index) => !goes[index]));
      if (kept.length > 0) expect(rest.text).toBe(lay(kept));
    }),
    { numRuns: 200 },
  );
});

test("an underlay is laid, moved and taken up without a trace", () => {
  fc.assert(
    fc.property(plans(0), fc.array(fc.tuple(fc.nat(2), point), { maxLength: 5 }), (plan, lays) => {
      let now = plan;
      for (const [level, at] of lays) {
        const [x, y] = rounded(at);
        const underlay = { file: `level-${level}.png`, level, x, y, metres_per_pixel: 0.02 };
        now = edited(now, setUnderlay(now, underlay));
        expect(now.underlays.filter((own) => own.level === level)).toMatchObject([underlay]);
        expect(sources(now)).toEqual(sources(plan));
      }
      for (const level of [1, 0, 2]) now = edited(now, removeUnderlay(now, level));
      expect(now.text).toBe(plan.text);
    }),
  );
});

test("a new feature is one line like those of the examples, even in an empty file", () => {
  const line =
    '{"type": "Feature", "properties": {"class": "Bedroom", "name": "Bay 1"}, "geometry": {"type": "Polygon", ' +
    '"coordinates": [[[0, 0], [5.13, 0], [5.13, 4], [0, 4], [0, 0]]]}}';
  const withBay = (text: string) => edited(read(text), addFeatures(read(text), [BAY])).text;
  for (const empty of ["", '{"type": "FeatureCollection", "features": []}\n', LAYOUTS[0]([])]) {
    expect(withBay(empty)).toBe(`{"type": "FeatureCollection", "features": [\n${line}\n]}\n`);
  }
  for (const example of readdirSync(EXAMPLES)) {
    const text = readFileSync(join(EXAMPLES, example, "plan.geojson"), "utf8");
    expect(withBay(text)).toBe(text.replace(/\n\]\}\n$/, `,\n${line}\n]}\n`));
  }
});

test("a plan is read as the engine reads it, or is refused with the place", () => {
  const line = {
    type: "LineString",
    coordinates: [
      [11.12, 46.07],
      [11.1201, 46.07],
    ],
  };
  const plan = read(LAYOUTS[2]([{ properties: { Class: "lift", LEVELS: "(2:1,3)", " Name": " A " }, geometry: line }]));
  expect(plan).toMatchObject({ isInDegrees: true, features: [{ kind: "lift", name: "A", level: 1, levels: [1, 3] }] });
  expect(plan.features[0].runs[0][1][0]).toBeCloseTo(7.74, 2);
  expect(readPlan('{"features": [{},]}')).toEqual({ message: "It is not valid JSON", offset: 17 });
  expect(readPlan("[]")).toMatchObject({ message: expect.stringContaining("features") });
});

test("a point snaps to a corner, then a wall, then a right angle, then a line, then the grid", () => {
  const targets = {
    corners: [
      [0, 0],
      [4, 0],
      [3.33, 7],
    ],
    walls: [
      [
        [0, 0],
        [4, 0],
      ],
    ],
    trail: [
      [10, 10],
      [13, 14],
    ],
  } as const;
  const snapped = (at: Point) => {
    const own = snap(at, targets, 0.3, 0.1);
    return [own.to, rounded(own.at)];
  };
  expect(snapped([3.9, 0.2])).toEqual(["corner", [4, 0]]);
  expect(snapped([1.23, 0.2])).toEqual(["wall", [1.2, 0]]);
  expect(snapped([3.4, -0.1])).toEqual(["wall", [3.33, 0]]);
  expect(snapped([17.06, 11.08])).toEqual(["right angle", [17, 11]]);
  expect(snapped([3.4, 3.52])).toEqual(["in line", [3.33, 3.5]]);
  expect(snapped([7.77, 3.52])).toEqual(["grid", [7.8, 3.5]]);
});

test("a door straddles no corner, and stairs open on to the corridor", () => {
  const room = (name: string, a: Point, b: Point) => newFeature({ name }, shapeOf(rectangle(a, b)));
  const rooms = [room("Corridor", [0, 0], [12, 2]), room("Bay 1", [0, 2], [4, 6]), room("Bay 2", [4, 2], [8, 6])];
  const storey = storeyOf(read(LAYOUTS[0](rooms)), kindsOf(), 0);
  expect(
    gapIn(
      storey,
      [
        [12, 2],
        [0, 2],
      ],
      [3.9, 2],
      1.2,
      0.1,
    ).map(rounded),
  ).toEqual([
    [2.7, 2],
    [3.9, 2],
  ]);
  const way = (role: "stairs" | "lift", from: Point, to: Point) =>
    wayInto(storey, { ...shapeOf(rectangle(from, to)), role }, 1.2)?.map(rounded);
  expect(way("stairs", [8, 2], [11, 7])).toEqual([
    [8.9, 2],
    [10.1, 2],
  ]);
  expect(way("stairs", [20, 2], [23, 7])).toBeUndefined();
  expect(way("stairs", [7, -2], [12, 0])?.map(([x]) => x)).toEqual([10.7, 11.9]);
  expect(way("lift", [7, -2], [12, 0])?.map(([x]) => x)).toEqual([8.9, 10.1]);
});

test("new names are free, and a name is mentioned only as whole words", () => {
  const namer = new Namer(["room 1", "Room 2", "the door of Room 1", "Call point 1"]);
  const names = [
    namer.forKind("Room"),
    namer.like("Room 1"),
    namer.like("the door of Room 1"),
    namer.forKind("CallPoint"),
  ];
  expect(names).toEqual(["Room 3", "Room 4", "door 2 of Room 1", "Call point 2"]);
  const lines = ["go to room  1; wait", "go to Room 12", "# Room 1", "go to Bedroom 1"];
  expect(lines.map((own) => mentions(own, "Room 1"))).toEqual([true, false, false, false]);
});
