// The plan editor in a browser, against the real program.

import type { Page } from "@playwright/test";
import { button } from "./desk";
import { expect, test } from "./fixtures";
import {
  addGap,
  classify,
  clickAt,
  details,
  dragAcross,
  giveFile,
  layPicture,
  PICTURED_ROOMS,
  scalePicture,
  takeTool,
  traceRoom,
} from "./plan";
import { filesIn, serve } from "./served";
import { save } from "./studio";

const BARE = {
  "plan.geojson": () => "",
  "cast.csv": () => "name,kind\n",
  "clinic.play": () => "use building\n",
  "scenario.toml": () => "",
};

const planIn = (folder: string) => JSON.parse(filesIn(folder)["plan.geojson"]);
const outlineOf = ({ properties, geometry }) =>
  `${Object.values(properties).join(", ")}: ${JSON.stringify(geometry.coordinates)}`;
const linesNotIn = (text: string, other: string) =>
  text.split("\n").filter((own) => !other.includes(own.replace(/,$/, "")));

async function warnings(page: Page) {
  await page.getByRole("tab", { name: /^Warnings/ }).click();
  return page.getByRole("tabpanel", { name: /^Warnings/ });
}

test.describe("from nothing", () => {
  test.use({
    served: async ({ example }, use) => {
      const served = await serve(example, BARE, ["--edit"]);
      await use(served);
      await served.close();
    },
    example: "clinic",
  });

  test("a ward is traced over a picture, with a warning until it has a way out", async ({ served, page }) => {
    await page.goto(served.url);
    await layPicture(page);
    await scalePicture(page);
    const [west, , corridor] = PICTURED_ROOMS;
    await traceRoom(page, ...west, { kind: "Bedroom" });
    await traceRoom(page, ...corridor, { kind: "Corridor", name: "the corridor" });
    // Each of these misses a little.
    for (const at of [
      [10.1, 6.1],
      [17.9, 5.9],
      [18.1, 12.1],
      [9.9, 11.9],
      [10, 6],
    ] as const)
      await clickAt(page, [...at]);
    await addGap(page, "Door", [4, 6.1]);
    await addGap(page, "Exit", [2, 4.5]);
    await expect(await warnings(page)).toContainText("Room 1");
    await expect(page.locator(".plan-warned")).toHaveCount(1);
    await expect(page.locator(".plan-no-way")).not.toHaveAttribute("d", "");
    await takeTool(page, "Door");
    await dragAcross(page, [12, 6], [13.5, 6.1]);
    await expect(await warnings(page)).toHaveText("There are no warnings.");
    await expect(page.locator(".plan-no-way")).toHaveAttribute("d", "");
    await takeTool(page, "Person");
    await page.getByLabel("Kind to draw").selectOption("Visitor");
    await clickAt(page, [5, 9]);
    await save(page);

    const { features, underlays } = planIn(served.folder);
    expect(features.map(outlineOf)).toEqual([
      "Bedroom, Bedroom 1: [[[2,6],[10,6],[10,12],[2,12],[2,6]]]",
      "Corridor, the corridor: [[[2,3],[18,3],[18,6],[2,6],[2,3]]]",
      "Room, Room 1: [[[10,6],[18,6],[18,12],[10,12],[10,6]]]",
      "Door, the door of Bedroom 1: [[3.4,6],[4.6,6]]",
      "Exit, Exit 1: [[2,3.9],[2,5.1]]",
      "Door, the door of Room 1: [[12,6],[13.5,6]]",
    ]);
    expect(underlays).toMatchObject([{ level: 0, x: 0, y: 0, metres_per_pixel: expect.closeTo(0.02, 3) }]);
    expect(filesIn(served.folder)["cast.csv"]).toBe("name,kind,x,y\nVisitor 1,Visitor,5,9\n");
    await page.reload();
    await expect(page.locator(".plan-sheet image")).toBeVisible();
  });

  test("two floors are imported and joined by stairs, and a page of a PDF goes underneath", async ({
    served,
    page,
  }) => {
    await page.setContent('<p style="break-after: page">Notes</p><div style="height: 20cm; background: red"></div>');
    const pdf = await page.pdf({ printBackground: true });
    await page.goto(served.url);
    const drawing = Buffer.from("POLYGON ((0 0, 1200 0, 1200 800, 0 800, 0 0))");
    for (const level of [0, 1]) {
      if (level > 0) await button(page, "Add a level above").click();
      await giveFile(page.getByRole("button", { name: /^Import/ }).last(), "hall.wkt", drawing);
      await page.getByLabel("The drawing is in").selectOption("cm");
      await expect(page.getByRole("dialog")).toContainText("12 m by 8 m");
      await button(page, `Put it on level ${level}`).click();
    }
    await page.keyboard.press("PageDown");
    await addGap(page, "Exit", [0, 4]);
    await takeTool(page, "Stairs");
    await dragAcross(page, [6, 5], [12, 8]);
    await expect(button(details(page), "Show its door")).toHaveCount(2);
    await button(page, "Wheelchair").click();
    await page.keyboard.press("PageUp");
    await expect(page.locator(".plan-no-way")).not.toHaveAttribute("d", "");
    await button(page, "On foot").click();
    await expect(page.locator(".plan-no-way")).toHaveAttribute("d", "");

    await giveFile(button(page, "Picture"), "plans.pdf", pdf);
    await button(page, "Next page").click();
    await button(page, "Use this page").click();
    const middle = await page.locator(".plan-sheet image").evaluate(async (own: SVGImageElement) => {
      const image = Object.assign(new Image(), { src: own.href.baseVal });
      await image.decode();
      const pen = new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
      pen.drawImage(image, -image.width / 2, -image.height / 2);
      return [...pen.getImageData(0, 0, 1, 1).data];
    });
    expect(middle).toEqual([255, 0, 0, 255]);
    await save(page);
    const { features, underlays } = planIn(served.folder);
    expect(features.map((own) => `${own.properties.class} ${own.properties.level ?? 0}`)).toEqual([
      "Room 0",
      "Room 1",
      "Exit 0",
      "Stairs 0",
      "Door 0",
      "Door 1",
    ]);
    expect(filesIn(served.folder)).toHaveProperty([underlays[0].file]);
  });
});

test("edits to the hospital, by mouse and by keyboard, change only their own lines", async ({ served, page }) => {
  const before = filesIn(served.folder);
  await page.goto(`${served.url}#edit/plan`);
  await expect(page.locator(".plan-people").first()).toBeAttached();
  await clickAt(page, [9, -1]);
  await dragAcross(page, [8, -2], [6, -2]);
  await button(details(page), "Rename everywhere").click();
  await page.getByLabel("New name").fill("Sun room");
  await page.keyboard.press("Enter");
  await expect(details(page).getByLabel("Name", { exact: true })).toHaveValue("Sun room");

  await page.getByLabel("Find on this level").fill("arch");
  await button(page, "Select all 2").click();
  await classify(page, { kind: "FireDoor" });
  await details(page).getByLabel("Closes after").fill("4");
  await page.keyboard.press("Enter");

  await page.getByRole("application", { name: "Drawing" }).focus();
  for (const key of ["Escape", "t", "ArrowUp", "Enter", "Escape", "Delete"]) await page.keyboard.press(key);
  await expect(button(page, "Undo: Delete Extinguisher 1")).toBeEnabled();
  await clickAt(page, [11, -4.2]);
  for (const key of ["ArrowRight", "Shift+ArrowUp"]) await page.keyboard.press(key);
  await save(page);

  const after = filesIn(served.folder);
  const changed = linesNotIn(after["plan.geojson"], before["plan.geojson"]);
  expect(changed.map((own) => outlineOf(JSON.parse(own.replace(/,$/, ""))))).toEqual([
    "DayRoom, Sun room: [[[6,-6],[15,-6],[15,0],[6,0],[6,-6]]]",
    "Obstacle, Table: [[[10.3,-3.6],[11.9,-3.6],[11.9,-2.8],[10.3,-2.8],[10.3,-3.6]]]",
    "FireDoor, the west arch, 4: [[15,5.2],[15,7.4]]",
    "FireDoor, the hall arch, 4: [[15.2,5],[17.8,5]]",
  ]);
  expect(linesNotIn(before["plan.geojson"], after["plan.geojson"])).toHaveLength(changed.length);
  expect(after["cast.csv"]).toBe(before["cast.csv"].replaceAll("Day room", "Sun room"));
});
