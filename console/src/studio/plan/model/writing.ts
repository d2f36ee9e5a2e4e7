// The smallest changes to a plan's text that add, alter and remove its features and its underlays.

import { type Node, parseTree } from "jsonc-parser";
import { squash } from "../../../wording";
import { type Move, type Point, rounded, type Shape, toCentimetre } from "./geometry";
import {
  applied,
  type Change,
  endOf,
  filling,
  insertion,
  isObject,
  itemsOf,
  type Json,
  type JsonObject,
  keyOf,
  membersOf,
  removals,
  replacement,
  type Style,
  valueAt,
  valueIn,
  type Writer,
  written,
  writtenMember,
} from "./json";
import { type Feature, type Plan, readPlan, type Underlay } from "./reading";

const EMPTY_PLAN = '{"type": "FeatureCollection", "features": [\n]}\n';

export function newFeature(properties: JsonObject, { form, runs }: Shape): JsonObject {
  const [first = []] = runs.map((run) => run.map(rounded));
  const geometry = {
    point: { type: "Point", coordinates: first[0] },
    line: { type: "LineString", coordinates: first },
    polygon: { type: "Polygon", coordinates: runs.map((ring) => [...ring, ...ring.slice(0, 1)].map(rounded)) },
  }[form];
  return { type: "Feature", properties, geometry };
}

/** Its properties with these put in, each under the spelling that it has. Those that are undefined are left out. */
export function withProperties({ value }: Feature, values: JsonObject): JsonObject {
  const own = isObject(value.properties) ? value.properties : {};
  const spelt = (key: string) => Object.keys(own).find((other) => squash(other) === squash(key)) ?? key;
  const others = Object.entries(values).map(([key, other]) => [spelt(key), other]);
  return { ...value, properties: { ...own, ...Object.fromEntries(others) } };
}

/** Makes the changes to an empty plan, if the file has nothing in it at all. */
function inCollection(plan: Plan, change: (text: string, root: Node, list: Node) => Change[]): Change[] {
  const { text, nodes } = plan.nodes ? plan : (readPlan(EMPTY_PLAN) as Plan);
  const changes = change(text, nodes?.root as Node, nodes?.list as Node);
  return plan.nodes ? changes : [{ from: 0, to: plan.text.length, insert: applied(text, changes) }];
}

/** Only in a minified file do items share a line. */
function appending(text: string, list: Node, values: Json[], style: Style): Change {
  const writers = values.map(
    (value): Writer =>
      (margin) =>
        written(value, style, margin),
  );
  const count = itemsOf(list).length;
  return count > 0
    ? insertion(text, list, count, writers, style)
    : filling(text, list, writers, style, text.trim().includes("\n") || style.colon !== ":");
}

export function addFeatures(plan: Plan, values: JsonObject[]): Change[] {
  return values.length > 0 ? inCollection(plan, (text, _, list) => [appending(text, list, values, plan.style)]) : [];
}

export function removeFeatures(plan: Plan, features: Feature[]): Change[] {
  return plan.nodes ? removals(plan.nodes.list, new Set(features.map((own) => own.node))) : [];
}

function setMember(text: string, object: Node, key: string, value: Json | undefined, style: Style): Change[] {
  const members = membersOf(object);
  const [member, ...repeats] = members.filter((own) => squash(keyOf(own)) === squash(key));
  if (value === undefined) return removals(object, new Set(member && [member, ...repeats]));
  if (member) return [member, ...repeats].map((own) => replacement(text, valueIn(own), value, style));
  return [insertion(text, object, members.length, [(margin) => writtenMember(key, value, style, margin)], style)];
}

function setProperty(source: string, key: string, value: Json | undefined, style: Style): Change[] {
  const feature = parseTree(source) as Node;
  const properties = valueAt(feature, "properties");
  if (properties?.type === "object") return setMember(source, properties, key, value, style);
  if (value === undefined || feature.type !== "object") return [];
  return setMember(source, feature, "properties", { [key]: value }, style);
}

/** One that is undefined is taken out. A key that is there in another spelling keeps that. */
export function setProperties({ text, style }: Plan, { node }: Feature, values: JsonObject): Change[] {
  const before = text.slice(node.offset, endOf(node));
  // Each is made on the outcome of the last, since two may want the same comma.
  const after = Object.entries(values).reduce(
    (source, [key, value]) => applied(source, setProperty(source, key, value, style)),
    before,
  );
  return after === before ? [] : [{ from: node.offset, to: endOf(node), insert: after }];
}

function setPosition(position: Node, point: Point): Change[] {
  return itemsOf(position)
    .slice(0, 2)
    .flatMap((node, axis) => {
      const [exact, near] = [point[axis] as number, toCentimetre(point[axis] as number)];
      const isSame = Math.abs(exact - node.value) < 1e-6 || near === node.value;
      return isSame ? [] : [{ from: node.offset, to: endOf(node), insert: JSON.stringify(near) }];
    });
}

export function movePoints({ runs, sources }: Feature, move: Move): Change[] {
  return sources.flatMap(({ positions }, run) => {
    const points = (runs[run] ?? []).map((point, index) => move(point, run, index));
    return positions.flatMap((position, index) => setPosition(position, points[index % points.length] as Point));
  });
}

export function addCorner({ text, style }: Plan, feature: Feature, run: number, after: number, point: Point): Change[] {
  const { list, positions = [] } = feature.sources[run] ?? {};
  const heights: number[] = itemsOf(positions[after]).map((own) => own.value);
  const write: Writer = (margin) => written([...rounded(point), ...heights.slice(2)], style, margin);
  return list ? [insertion(text, list, after + 1, [write], style)] : [];
}

export function canLoseCorner({ form, runs }: Shape, run: number): boolean {
  return (runs[run]?.length ?? 0) > (form === "polygon" ? 3 : 2);
}

export function removeCorner({ text }: Plan, feature: Feature, run: number, index: number): Change[] {
  const { list, positions = [] } = feature.sources[run] ?? {};
  const [doomed, second, closing] = [positions[index], positions[1], positions[feature.runs[run]?.length ?? 0]];
  if (!list || !doomed || !second || !canLoseCorner(feature, run)) return [];
  const changes = removals(list, new Set([doomed]));
  if (index > 0 || !closing) return changes;
  return [...changes, { from: closing.offset, to: endOf(closing), insert: text.slice(second.offset, endOf(second)) }];
}

/** A level has one at most. */
export function setUnderlay(plan: Plan, { file, level, x, y, metres_per_pixel }: Underlay): Change[] {
  const scale = Number(metres_per_pixel.toPrecision(5));
  const value = { file, level, x: toCentimetre(x), y: toCentimetre(y), metres_per_pixel: scale };
  const { style } = plan;
  const present = plan.underlays.find((own) => own.level === level)?.node;
  return inCollection(plan, (text, root) => {
    const list = valueAt(root, "underlays");
    if (!present && list?.type === "array") return [appending(text, list, [value], style)];
    if (!present) {
      const isOnOwnLine = style.indent === null && text.trim().includes("\n");
      const insert = `"underlays"${style.colon}[\n${written(value, style)}\n]`;
      return isOnOwnLine && !list
        ? [insertion(text, root, membersOf(root).length, [() => insert], style)]
        : setMember(text, root, "underlays", [value], style);
    }
    const differing = Object.entries(value).filter(([key, own]) => valueAt(present, key)?.value !== own);
    return differing.flatMap(([key, own]) => setMember(text, present, key, own, style));
  });
}

export function removeUnderlay({ nodes, underlays }: Plan, level: number): Change[] {
  const node = underlays.find((own) => own.level === level)?.node;
  if (!nodes || !node?.parent?.parent) return [];
  const isLast = itemsOf(node.parent).length === 1;
  return isLast ? removals(nodes.root, new Set([node.parent.parent])) : removals(node.parent, new Set([node]));
}
