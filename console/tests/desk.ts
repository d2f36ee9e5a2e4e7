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
