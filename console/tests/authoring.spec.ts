// The script and part editors, against the real program.

import type { Page } from "@playwright/test";
import { addChoice, addDirection, commit, fillIn, openPart, sceneBox, step } from "./authoring";
import { advance, button, story } from "./desk";
import { expect, test } from "./fixtures";
import { filesIn } from "./served";
import { openEditor, save, statusOf } from "./studio";

const dialogOf = (page: Page) => page.getByRole("dialog");

test("scenes and edges are drawn, changed, renamed and deleted, and the rest of the text stays", async ({
  served,
  page,
}) => {
  const before = filesIn(served.folder)["drill.play"];
  await page.goto(`${served.url}#edit`);
  await openEditor(page, "Script");

  await button(page, "Add a choice").click();
  await fillIn(page, { type: 'Say "go" #2' });
  await dialogOf(page).getByLabel("Called").fill("lights, out");
  await commit(page);
  await expect(sceneBox(page, "Lights out")).toHaveAccessibleDescription(/Nothing leads on/);

  await page
    .locator(".react-flow__node", { hasText: "Lights out" })
    .locator(".graph-grip")
    .dragTo(sceneBox(page, "Ignition"), { steps: 4 });
  await fillIn(page, "when condition", "the ward is clear");
  await button(page, "or …").click();
  await fillIn(page, "the time is more than time", { type: "20" });
  await commit(page);
  await addDirection(page, /^start a door jams with \w+ as door$/, "the west exit");
  await page.getByRole("button", { name: /^start a door jams/ }).click();
  await expect(button(page, "Change: the west exit")).toBeVisible();
  await button(page, "with duration …").click();
  await fillIn(page, { type: "90" });
  await dialogOf(page).getByLabel("Unit").selectOption("seconds");
  await commit(page, "Change");
  await addChoice(page, "Give up", "Fail");
  const choice = page.getByRole("listitem", { name: "Give up" });
  await choice.hover();
  await button(choice, "Move up").click();

  await page.getByRole("button", { name: /^when the ward is clear or/ }).click();
  await dialogOf(page).getByRole("spinbutton").fill("2");
  await dialogOf(page).getByLabel("Unit").selectOption("minutes");
  await commit(page, "Change");

  await sceneBox(page, "Ignition").click();
  await button(page, "Rename the scene").click();
  await page.getByLabel("New name").fill("outbreak");
  await button(page, "Rename").click();
  await expect(page.getByRole("heading", { name: "Outbreak", exact: true })).toBeVisible();
  await sceneBox(page, "West wing").click();
  await button(page, "Delete the scene").click();
  await commit(page, "Delete");

  await expect(statusOf(page)).toContainText("No problems");
  await save(page);
  const added = [
    `        choice "Say 'go' #2" -> lights out`,
    "",
    "    scene lights out:",
    "        start a door jams with the west exit as door and 90 s as duration",
    '        choice "Give up" -> fail',
    "        when the ward is clear or the time is more than 2 min -> ignition",
    "",
  ];
  const expected = before
    .replace(/\n {4}scene west wing:\n.*\n.*\n/, added.join("\n"))
    .replace("-> west wing", "-> ignition")
    .replace(/(?<!\$)ignition/g, "outbreak");
  expect(filesIn(served.folder)["drill.play"]).toBe(expected);
});

test("a line with an error says so before it is written, and after on its scene", async ({ served, page }) => {
  await page.goto(`${served.url}#edit`);
  await openEditor(page, "Script");
  await button(page, "Add a direction").click();
  await button(page, "Type it").click();
  await dialogOf(page).getByRole("textbox").fill("remove Nobby");
  await page.keyboard.press("Tab");
  await expect(dialogOf(page).locator(".verdict")).toContainText('"Nobby"');
  await commit(page, "Add anyway");
  await expect(sceneBox(page, "Routine")).toHaveAccessibleDescription(/"Nobby"/);
  await expect(page.getByRole("listitem", { name: "remove Nobby" }).locator(".remark")).toContainText('"Nobby"');
  await page.getByRole("button", { name: /^Undo/ }).click();
  await expect(statusOf(page)).toContainText("No problems");
});

test("a library's method and reaction are copied and changed in the grid, and the run follows them", async ({
  served,
  page,
}) => {
  const before = filesIn(served.folder)["nurses.play"];
  await page.goto(`${served.url}#edit`);
  await openEditor(page, "Parts");
  const palette = page.getByRole("complementary", { name: "Palette" });

  await openPart(page, "Nurse, as calm nurse", "To wheel p to place");
  await button(page, "Change this").click();
  await step(page, "try reassure p").press("Delete");
  await palette.getByRole("combobox").fill("say");
  const voice = button(page, "Add for the voice, at the same time");
  await palette.getByRole("option").first().dragTo(voice, { steps: 4 });
  await fillIn(page, { type: "Off we go" });
  await commit(page);

  await openPart(page, "Nurse", "When you hear a FireAlarm");
  await button(page, "Change this").click();
  await palette.getByRole("combobox").fill("shout");
  await palette.getByRole("option").first().click();
  await fillIn(page, { type: "That is the alarm" });
  await commit(page);
  await page
    .locator("td[data-executor=voice]")
    .getByRole("button", { name: /^shout/ })
    .press("Alt+ArrowUp");

  await save(page);
  const added = [
    "model calm nurse:",
    "    to wheel <p> to <place>:",
    "        together:",
    "            push p to place",
    '            say "Off we go"',
    "",
    "model occupant:",
    "    when you hear a FireAlarm:",
    '        shout "That is the alarm"',
    "        start respond to the alarm",
  ];
  expect(filesIn(served.folder)["nurses.play"]).toBe(`${before}\n${added.join("\n")}\n`);

  await button(page, "Direct").click();
  await advance(served, page, 150, "02:30");
  await expect((await story(page, "That is the alarm")).first()).toBeVisible();
  await expect((await story(page, "Off we go")).first()).toBeVisible();
});
