// The editors' shell, the text and the cast, against the real program.

import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { TABS } from "../src/studio/tabs";
import { commit, fillIn } from "./authoring";
import { button, castOf, scriptOf } from "./desk";
import { expect, test } from "./fixtures";
import { filesIn } from "./served";
import { openEditor, openText, paste, save, statusOf } from "./studio";

for (const example of readdirSync(new URL("../../examples", import.meta.url))) {
  test.describe(() => {
    test.use({ example });

    test(`opening every editor on ${example} and saving changes nothing`, async ({ served, page }) => {
      const before = filesIn(served.folder);
      await page.goto(`${served.url}#edit`);
      for (const tab of TABS) {
        const editor = await openEditor(page, tab);
        await expect(editor.getByRole("button").nth(3)).toBeAttached();
      }
      await expect(statusOf(page)).toContainText("No problems");
      await expect(button(page, "Undo")).toBeDisabled();
      await save(page);
      expect(filesIn(served.folder)).toEqual(before);
    });
  });
}

test("a file that changes on disk is taken if it is not edited, and is never overwritten unasked", async ({
  served,
  page,
}) => {
  const path = join(served.folder, "drill.play");
  const onDisk = () => readFileSync(path, "utf8");
  await page.goto(`${served.url}#edit`);
  const text = await openText(page, "drill.play");
  appendFileSync(path, "# Theirs, first\n");
  await expect(text).toContainText("# Theirs, first");

  const base = onDisk();
  await text.press("ControlOrMeta+End");
  await page.keyboard.type("# Mine");
  appendFileSync(path, "# Theirs, second\n");
  await page.keyboard.press("ControlOrMeta+s");
  const dialog = page.getByRole("dialog", { name: "drill.play has changed on disk" });
  await expect(dialog.locator(".is-danger, .is-safe")).toHaveText(["Theirs# Theirs, second", "Mine# Mine"]);
  expect(onDisk()).toBe(`${base}# Theirs, second\n`);

  await button(dialog, "Take theirs").click();
  await expect(text).not.toContainText("# Mine");
  await button(page, "Undo: Take drill.play from the disk").click();
  await expect(text).toContainText("# Mine");

  const warning = page.waitForEvent("dialog").then((own) => own.accept().then(() => own.type()));
  await page.reload();
  expect(await warning).toBe("beforeunload");
  await expect(statusOf(page)).toContainText("Not saved: drill.play");
  await save(page);
  expect(onDisk()).toBe(`${base}# Mine`);
});

test("a mistake in the text stops the run and is mended with a click, and the run goes on with the change", async ({
  served,
  desk,
}) => {
  const before = filesIn(served.folder);
  await button(desk, "Edit").click();
  const text = await openText(desk, "drill.play");
  await button(desk, "scene routine, checkpoint").click();
  await desk.keyboard.press("End");
  await desk.keyboard.press("Enter");
  await desk.keyboard.type("cre");
  await desk
    .getByRole("option", { name: /^create a / })
    .first()
    .click();
  await desk.getByRole("option", { name: /^Detector/ }).click();
  await desk.keyboard.insertText("Room 9");
  await desk.keyboard.press("End");
  await desk.keyboard.press("Escape");
  await desk.keyboard.press("Enter");
  await desk.keyboard.insertText('choice "Light it" -> ignitoin');
  await expect(text.locator(".cm-lintRange-error")).toHaveText(["ignitoin"]);
  await expect(text.locator(".mark-text").first()).toBeVisible();

  await openEditor(desk, "Browse");
  await button(desk, "Run").click();
  await desk
    .getByRole("list", { name: "Problems" })
    .getByRole("button", { name: /ignitoin/ })
    .click();
  await button(desk, "Write “ignition”").click();
  await expect(statusOf(desk)).toContainText("No problems");
  await button(desk, "Run").click();
  await expect(scriptOf(desk).getByRole("button", { name: "Light it" })).toBeVisible();
  await expect(desk.getByText("It cannot run")).toBeHidden();
  const drill = before["drill.play"].replace(
    "routine, checkpoint:\n",
    '$&        create a Detector in Room 9\n        choice "Light it" -> ignition\n',
  );
  expect(filesIn(served.folder)).toEqual({ ...before, "drill.play": drill });
});

test("the cast is typed in and pasted into, and undo goes back across the editors", async ({ served, page }) => {
  const before = filesIn(served.folder);
  await page.goto(`${served.url}#edit/cast`);
  await button(page, "Add someone").click();
  await page.keyboard.type("Bo");
  await page.keyboard.press("Tab");
  await page.keyboard.type("nur");
  await expect(page.getByRole("option", { selected: true })).toHaveText("Nurse");
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowRight");
  await paste(page, "Rom 4");
  await button(page, "Write “Room 4”").click();

  await openText(page, "drill.play");
  await page.keyboard.type("# A slip");
  await openEditor(page, "Cast");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(page.getByRole("textbox", { name: "drill.play" })).toBeFocused();
  await button(page, "Run").click();
  await castOf(page).getByRole("searchbox").fill("Bo");
  await expect(castOf(page).getByText("Bo", { exact: true })).toBeVisible();
  expect(filesIn(served.folder)).toEqual({ ...before, "cast.csv": `${before["cast.csv"]}Bo,Nurse,,Room 4,,,,,,,\n` });
});

test("a situation is added by its form, found from where it is used, and renamed there too", async ({
  served,
  page,
}) => {
  const before = filesIn(served.folder);
  await page.goto(`${served.url}#edit`);
  const text = await openText(page, "drill.play");
  await button(page, "Add a situation").click();
  await page.getByLabel("Phrase", { exact: true }).fill("trouble in room");
  await button(page, "Add a slot").click();
  await button(page, "Choose its condition").click();
  await expect(page.getByRole("option", { name: "smoke in room", exact: true })).toBeVisible();
  await expect(page.getByRole("option", { name: "trouble in room" })).toBeHidden();
  await fillIn(page, "smoke in room", "room");
  await commit(page);

  const objective = (phrase: string) => `objective "Calm":\n    never: ${phrase} Room 4`;
  await text.press("ControlOrMeta+End");
  await page.keyboard.insertText(objective("trouble in"));
  for (const _ of "le in Room 4") await page.keyboard.press("ArrowLeft");
  await button(page, "Definition").click();
  await expect(text.locator(".cm-activeLine")).toHaveText("situation trouble in <room: Room>:");

  await button(page, "Rename").click();
  const name = page.getByLabel("New name");
  await name.fill((await name.inputValue()).replace("trouble in", "bother around"));
  await name.press("Enter");
  await expect(page.getByRole("dialog")).toBeHidden();
  await save(page);
  const situation = "situation bother around <room: Room>:\n    smoke in room\n\n";
  const after = filesIn(served.folder)["drill.play"];
  expect(after).toContain(situation);
  expect(after.replace(situation, "")).toBe(before["drill.play"] + objective("bother around"));
});
