// What a trainer does in the script and part editors. Each step starts with that editor's tab open.

import { expect, type Locator, type Page } from "@playwright/test";

const dialogOf = (page: Page): Locator => page.getByRole("dialog");

/** Fills the phrase picker's slots in turn: a string is a phrase to choose, and `{ type }` is typed. */
export async function fillIn(page: Page, ...answers: (string | RegExp | { type: string })[]): Promise<void> {
  const chooser = dialogOf(page).locator(".slot-chooser");
  for (const answer of answers) {
    if (typeof answer === "object" && "type" in answer) {
      await chooser.locator(".row > input").fill(answer.type);
      const next = chooser.getByRole("button", { name: "Next" });
      if (await next.isVisible()) await next.click();
    } else {
      await chooser.getByRole("listbox").getByRole("option", { name: answer, exact: true }).first().click();
    }
  }
}

/** Presses the picker's last button, once the server has found no error in the line. */
export async function commit(page: Page, action = "Add"): Promise<void> {
  await expect(dialogOf(page).locator(".verdict")).toHaveAttribute("aria-busy", "false");
  await dialogOf(page).getByRole("button", { name: action, exact: true }).click();
  await expect(dialogOf(page)).toBeHidden();
}

/** `name` is as the graph shows it, with a capital. */
export function sceneBox(page: Page, name: string): Locator {
  return page.getByRole("region", { name: "Scene graph" }).getByRole("button", { name, exact: true });
}

async function addScene(page: Page, name: string): Promise<void> {
  await page.getByRole("button", { name: "Add a scene" }).click();
  await dialogOf(page).getByLabel("Name").fill(name);
  await dialogOf(page).getByRole("button", { name: "Add", exact: true }).click();
}

/** To the selected scene, as are the next two. `to` is as the graph shows it. */
export async function addChoice(page: Page, label: string, to: string): Promise<void> {
  await page.getByRole("button", { name: "Add a choice" }).click();
  await fillIn(page, { type: label });
  await dialogOf(page).getByLabel("Leads to").selectOption({ label: to });
  await commit(page);
}

async function addWayOn(page: Page, to: string, ...answers: Parameters<typeof fillIn>[1][]): Promise<void> {
  await page.getByRole("button", { name: "Add a way on" }).click();
  await dialogOf(page).getByLabel("Leads to").selectOption({ label: to });
  await fillIn(page, ...answers);
  await commit(page);
}

export async function addDirection(page: Page, ...answers: Parameters<typeof fillIn>[1][]): Promise<void> {
  await page.getByRole("button", { name: "Add a direction" }).click();
  await fillIn(page, ...answers);
  await commit(page);
}

/** In the ward-fire template: the choice "Sound the alarm early" leads from Routine, by a new scene, to Ignition. */
export async function addSceneWithChoice(page: Page): Promise<void> {
  await addScene(page, "early alarm");
  await addDirection(page, /^make \S+ sounding$/, "alarm");
  await addWayOn(page, "Ignition", "then");
  await sceneBox(page, "Routine").click();
  await addChoice(page, "Sound the alarm early", "Early alarm");
}

export async function openPart(page: Page, role: string, part: string): Promise<void> {
  await page.getByLabel("Role or model").selectOption({ label: role });
  await page.getByRole("navigation", { name: "Parts" }).getByTitle(part, { exact: true }).first().click();
}

export function step(page: Page, words: string): Locator {
  return page.getByRole("table", { name: "Steps" }).getByRole("button", { name: words, exact: true });
}

/** With the library "assisted": a nurse says `words` while setting about moving the patients. */
export async function changeNursesPart(page: Page, words: string): Promise<void> {
  await openPart(page, "Nurse", "To clear the ward");
  await page.getByRole("button", { name: "Change this" }).click();
  await page.getByRole("button", { name: "Add for the voice, at the same time" }).first().click();
  await fillIn(page, /^say \S+$/, { type: words });
  await commit(page);
  await expect(step(page, `say "${words}"`)).toBeVisible();
}
