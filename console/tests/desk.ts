// The parts of the trainer's desk, and the steps that many tests take on it.

import { expect, type Locator, type Page } from "@playwright/test";
import type { Served } from "./served";

export const scriptOf = (page: Page): Locator => page.getByRole("complementary", { name: "Script" });
export const castOf = (page: Page): Locator => page.getByRole("complementary", { name: "Cast" });

export function button(within: Page | Locator, name: string): Locator {
  return within.getByRole("button", { name, exact: true });
}

export async function openTab(page: Page, name: string): Promise<Locator> {
  await page.getByRole("tab", { name, exact: true }).click();
  return page.getByRole("tabpanel", { name, exact: true });
}

/** Finds someone or something by keyboard. */
export async function select(page: Page, name: string): Promise<void> {
  await page.keyboard.press("/");
  await page.keyboard.type(name);
  await page.keyboard.press("Enter");
  await expect(castOf(page).getByRole("heading", { level: 2 })).toHaveText(name, { ignoreCase: true });
}

/** Steps the run on, and waits for the page's clock to read `time`. */
export async function advance(served: Served, page: Page, seconds: number, time: string): Promise<void> {
  await served.command({ type: "step", seconds });
  await expect(page.getByRole("timer")).toHaveText(time);
}

/** The lines of the story that have these words. */
export async function story(page: Page, words: string): Promise<Locator> {
  const tab = await openTab(page, "Story");
  await tab.getByRole("searchbox").fill(words);
  await tab.getByRole("searchbox").blur();
  return tab.getByRole("listitem");
}

/** Opens the link of that name, from the desk's dialog, in a page of its own. */
export async function follow(desk: Page, label: string): Promise<Page> {
  const link = await desk.getByRole("textbox", { name: label }).inputValue();
  const page = await desk.context().newPage();
  await page.goto(link);
  return page;
}

export const stageOf = (page: Page): Locator => page.getByLabel("The stage");

/** A name, a room's name or a speech bubble, if it is shown on the stage. */
export function onStage(page: Page, text: string | RegExp): Locator {
  return page.locator(".stage-labels").getByText(text, { exact: true }).filter({ visible: true });
}

/** With the mouse, since the words on the stage let clicks through to it. */
export async function clickOnStage(page: Page, text: string): Promise<void> {
  await expect(onStage(page, text)).toBeVisible();
  const box = await onStage(page, text).boundingBox();
  if (box) await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
}

/** How many pixels of the stage are within a little of that colour. */
export async function pixelsOf(page: Page, colour: [number, number, number]): Promise<number> {
  const picture = await stageOf(page).screenshot({ style: ".stage > :not(canvas) { visibility: hidden }" });
  return page.evaluate(
    async ([base64, wanted]) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (own) => own.charCodeAt(0))]));
      const pen = new OffscreenCanvas(image.width, image.height).getContext("2d") as OffscreenCanvasRenderingContext2D;
      pen.drawImage(image, 0, 0);
      const { data } = pen.getImageData(0, 0, image.width, image.height);
      let count = 0;
      for (let at = 0; at < data.length; at += 4) {
        if (wanted.every((own, channel) => Math.abs(own - data[at + channel]) < 6)) count++;
      }
      return count;
    },
    [picture.toString("base64"), colour] as const,
  );
}

export const FLAME: [number, number, number] = [255, 224, 102];
