// The parts of the editors' shell, and the steps that many tests take in it.

import { expect, type Locator, type Page } from "@playwright/test";
import { button } from "./desk";

export const statusOf = (page: Page): Locator => page.locator(".status-bar");

export async function openEditor(page: Page, name: string): Promise<Locator> {
  await page.getByRole("tablist", { name: "Editors" }).getByRole("tab", { name, exact: true }).click();
  return page.locator(".studio-editor");
}

/** Shows that file in the Text tab, with the cursor at its end. */
export async function openText(page: Page, file: string): Promise<Locator> {
  const editor = await openEditor(page, "Text");
  await editor.getByRole("region", { name: "Files" }).getByRole("button", { name: file }).click();
  const text = editor.getByRole("textbox", { name: file });
  await text.press("ControlOrMeta+End");
  return text;
}

export async function save(page: Page): Promise<void> {
  const answered = page.waitForResponse((own) => own.url().includes("/api/edit/save"));
  await button(page, "Save").click();
  await answered;
  await expect(statusOf(page)).toContainText("Saved.");
}

/** As the browser does on Ctrl-V. */
export async function paste(page: Page, text: string): Promise<void> {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((own) => navigator.clipboard.writeText(own), text);
  await page.keyboard.press("ControlOrMeta+v");
}
