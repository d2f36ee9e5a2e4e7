// Drives the plan editor as a trainer would. Points are in the plan's metres.

import { expect, type Locator, type Page } from "@playwright/test";

export type Metres = [x: number, y: number];

/** The picture shows 20 m by 14 m, with a ward of three rooms and a bar that is 10 m long. */
const PICTURE = { widthM: 20, heightM: 14, pxPerM: 50, bar: { from: 2, to: 12, y: 1 } };
/** The opposite corners of each, once the picture has its scale. */
export const PICTURED_ROOMS: [Metres, Metres][] = [
  [
    [2, 6],
    [10, 12],
  ],
  [
    [10, 6],
    [18, 12],
  ],
  [
    [2, 3],
    [18, 6],
  ],
];

export const details = (page: Page): Locator => page.getByRole("region", { name: "Details" });

export async function takeTool(page: Page, name: string): Promise<void> {
  await page.getByRole("group", { name: "Tools" }).getByRole("button", { name, exact: true }).click();
}

async function pixelOf(page: Page, at: Metres): Promise<Metres> {
  return page.locator(".plan-sheet .plan-ground").evaluate((ground: SVGGElement, [x, y]): Metres => {
    const point = new DOMPoint(x, -y).matrixTransform(ground.getScreenCTM() ?? undefined);
    return [point.x, point.y];
  }, at);
}

async function hoverAt(page: Page, at: Metres): Promise<void> {
  await page.mouse.move(...(await pixelOf(page, at)), { steps: 2 });
}

export async function clickAt(page: Page, at: Metres): Promise<void> {
  await page.mouse.click(...(await pixelOf(page, at)));
}

export async function dragAcross(page: Page, from: Metres, to: Metres): Promise<void> {
  await hoverAt(page, from);
  await page.mouse.down();
  await hoverAt(page, to);
  await page.mouse.up();
}

/** Presses a button that asks for a file, and gives it this one. */
export async function giveFile(button: Locator, name: string, buffer: Buffer): Promise<void> {
  const [chooser] = await Promise.all([button.page().waitForEvent("filechooser"), button.click()]);
  await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer });
}

async function paintedWard(page: Page): Promise<Buffer> {
  const url = await page.evaluate(
    ({ widthM, heightM, pxPerM, bar, rooms }) => {
      const canvas = Object.assign(document.createElement("canvas"), {
        width: widthM * pxPerM,
        height: heightM * pxPerM,
      });
      const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
      pen.setTransform(pxPerM, 0, 0, -pxPerM, 0, canvas.height);
      pen.fillStyle = "#fff";
      pen.fillRect(0, 0, widthM, heightM);
      pen.lineWidth = 0.2;
      for (const [[left, bottom], [right, top]] of rooms) pen.strokeRect(left, bottom, right - left, top - bottom);
      pen.strokeRect(bar.from, bar.y, bar.to - bar.from, 0);
      return canvas.toDataURL();
    },
    { ...PICTURE, rooms: PICTURED_ROOMS },
  );
  return Buffer.from(url.replace(/.*,/, ""), "base64");
}

/** From the welcome of an empty plan, or else from the toolbar. */
export async function layPicture(page: Page): Promise<void> {
  const button = page.getByRole("button", { name: /^(Trace a picture|Picture$)/ }).last();
  await giveFile(button, "ward.png", await paintedWard(page));
  await expect(page.locator(".plan-sheet image")).toBeVisible();
}

/** Clicks the ends of the picture's bar, and says how long it is. */
export async function scalePicture(page: Page): Promise<void> {
  const box = await page.locator(".plan-sheet image").boundingBox();
  if (!box) throw new Error("there is no picture to scale");
  const { widthM, bar } = PICTURE;
  const pxPerM = box.width / widthM;
  for (const x of [bar.from, bar.to]) await page.mouse.click(box.x + x * pxPerM, box.y + box.height - bar.y * pxPerM);
  await page.getByRole("textbox", { name: "Distance" }).fill(String(bar.to - bar.from));
  await page.getByRole("button", { name: "Set the scale" }).click();
  await expect(page.getByRole("dialog")).toBeHidden();
}

interface Description {
  name?: string;
  /** As it is declared, such as `DayRoom`. */
  kind?: string;
}

/** Of what is selected. */
export async function classify(page: Page, { name, kind }: Description): Promise<void> {
  if (kind) await details(page).getByLabel("Kind").selectOption(kind);
  if (!name) return;
  await details(page).getByLabel("Name", { exact: true }).fill(name);
  await page.keyboard.press("Enter");
  await expect(details(page).getByRole("heading")).toHaveText(name, { ignoreCase: true });
}

export async function traceRoom(page: Page, from: Metres, to: Metres, description: Description = {}): Promise<void> {
  await takeTool(page, "Room");
  await dragAcross(page, from, to);
  await classify(page, description);
}

/** `at` is on a wall. */
export async function addGap(
  page: Page,
  tool: "Door" | "Opening" | "Exit",
  at: Metres,
  description: Description = {},
): Promise<void> {
  await takeTool(page, tool);
  await clickAt(page, at);
  await classify(page, description);
}
