// The plan editor on plans that it did not draw: one over a 3D level, and one from a GIS.

import type { Page } from "@playwright/test";
import { button } from "./desk";
import { expect, test } from "./fixtures";
import { classify, clickAt, details, dragAcross, type Metres, takeTool } from "./plan";
import { type Edits, filesIn, serve } from "./served";
import { save } from "./studio";

const corners = (left: number, bottom: number, right: number, top: number) => [
  [left, bottom],
  [right, bottom],
  [right, top],
  [left, top],
];
const ring = (...sides: Parameters<typeof corners>) => [...corners(...sides), sides.slice(0, 2)];
const feature = (properties: object, geometry: object) => ({ type: "Feature", properties, geometry });
const planOf = (features: object[]) => JSON.stringify({ type: "FeatureCollection", features }, null, 2);
const featuresIn = (folder: string) => JSON.parse(filesIn(folder)["plan.geojson"]).features;

function editing(edits: Edits) {
  const bare = { "cast.csv": () => "name,kind\n", "clinic.play": () => "use building\n", "scenario.toml": () => "" };
  test.use({
    example: "clinic",
    served: async ({ example }, use) => {
      const served = await serve(example, { ...bare, ...edits }, ["--edit"]);
      await use(served);
      await served.close();
    },
  });
}

test.describe("over a 3D level", () => {
  const slab = (z: number, ...sides: Parameters<typeof corners>) =>
    `${corners(...sides)
      .map(([x, y]) => `v ${x} ${y} ${z}\n`)
      .join("")}f -4 -3 -2 -1\n`;
  // An L, with a gallery over its west end.
  const MODEL = slab(0, 100, 50, 120, 56) + slab(0, 100, 56, 108, 62) + slab(4, 100, 50, 108, 62);
  editing({
    "hall.obj": () => MODEL,
    "scenario.toml": () => '[geometry]\nfile = "hall.obj"\nup = "z"\n',
    "plan.geojson": () => planOf([]),
  });

  const hasFloorAt = (page: Page, at: Metres) =>
    page
      .locator(".plan-relief")
      .evaluate((path: SVGPathElement, [x, y]) => path.isPointInFill(new DOMPoint(x, -y)), at);

  test("each floor is shown, and what is drawn on it gets its elevation", async ({ served, page }) => {
    await page.goto(served.url);
    const level = page.getByLabel("Level shown");
    await expect(level.getByRole("option")).toHaveText(["Level 1", "Level 0"]);
    await expect(page.locator(".plan-relief")).toBeInViewport({ ratio: 1 });
    await expect(page.getByRole("region", { name: "Begin the plan" })).toBeHidden();
    await expect(page.getByRole("button", { name: "Wall", exact: true })).toBeDisabled();
    expect([await hasFloorAt(page, [115, 53]), await hasFloorAt(page, [115, 60])]).toEqual([true, false]);
    await takeTool(page, "Zone");
    await dragAcross(page, [110, 51], [118, 55]);
    await classify(page, { name: "the foyer" });

    await level.selectOption("1");
    expect([await hasFloorAt(page, [115, 53]), await hasFloorAt(page, [104, 60])]).toEqual([false, true]);
    await expect(page.locator(".plan-sheet .as-zone")).toHaveCount(0);
    await takeTool(page, "Zone");
    await dragAcross(page, [101, 57], [107, 61]);
    await classify(page, { name: "the gallery" });
    await classify(page, { kind: "Obstacle" });
    await expect(details(page)).toContainText("whose walls are its own");
    expect(await hasFloorAt(page, [104, 60])).toBe(true);
    await classify(page, { kind: "Zone" });
    await takeTool(page, "Person");
    await clickAt(page, [104, 53]);
    await save(page);

    expect(featuresIn(served.folder).map((own) => own.properties)).toEqual([
      { class: "Zone", name: "the foyer", elevation: expect.closeTo(0, 0) },
      { class: "Zone", name: "the gallery", elevation: expect.closeTo(4, 0) },
    ]);
    const [header, row] = filesIn(served.folder)["cast.csv"].split("\n");
    expect(header).toBe("name,kind,x,y,elevation");
    expect(Number(row.split(",")[4])).toBeCloseTo(4, 0);
    await button(page, "Run").click();
    await expect(page.getByRole("list", { name: "Headcount" })).toContainText("1 ");
  });
});

test.describe("from a GIS", () => {
  const collection = (...geometries: object[]) => ({ type: "GeometryCollection", geometries });
  const line = (...coordinates: Metres[]) => ({ type: "LineString", coordinates });
  const bays = (shift: number) =>
    collection(
      { type: "Polygon", coordinates: [ring(1, 1 + shift, 3, 3 + shift)] },
      collection({ type: "MultiPolygon", coordinates: [[ring(5, 1 + shift, 7, 3 + shift)]] }),
    );
  const FEATURES = [
    feature(
      { class: "Room", name: "Ward" },
      { type: "MultiPolygon", coordinates: [[ring(0, 0, 12, 8)], [ring(14, 0, 18, 8)]] },
    ),
    feature({ class: "Zone", name: "Bays", fid: 7 }, bays(0)),
    feature(
      { class: "Exit" },
      {
        type: "MultiLineString",
        coordinates: [
          [
            [0, 4],
            [0, 6],
          ],
          [
            [18, 4],
            [18, 6],
          ],
        ],
      },
    ),
    feature(
      { class: "Extinguisher" },
      {
        type: "MultiPoint",
        coordinates: [
          [10, 7, 1.2],
          [15, 7, 1.2],
        ],
      },
    ),
    feature({ name: "Survey marks" }, collection({ type: "Point", coordinates: [9, 1] }, line([9, 2], [10, 2]))),
  ];
  editing({ "plan.geojson": () => planOf(FEATURES) });

  test("collections and several-part shapes are drawn, and outlast other edits", async ({ served, page }) => {
    await page.goto(served.url);
    await expect(page.locator(".plan-sheet .as-zone")).toHaveCount(1);
    await clickAt(page, [16, 2]);
    await expect(details(page).getByRole("heading")).toHaveText("Ward");
    await classify(page, { name: "East ward" });
    await save(page);
    const renamed = planOf(FEATURES).replace('"Ward"', '"East ward"');
    expect(filesIn(served.folder)["plan.geojson"]).toBe(renamed);

    await clickAt(page, [6, 2]);
    await expect(details(page).getByRole("heading")).toHaveText("Bays");
    await page.keyboard.press("ArrowUp");
    await save(page);
    const expected = JSON.parse(renamed).features;
    expected[1].geometry = bays(0.1);
    expect(featuresIn(served.folder)).toEqual(expected);
  });
});
