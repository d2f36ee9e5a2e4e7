// A player who starts from someone or somewhere, and not from a goal.

import type { Page } from "@playwright/test";
import { advance, button, castOf, clickOnStage, follow, select } from "./desk";
import { expect, test } from "./fixtures";

const goalsOf = (page: Page) => page.locator(".goals").getByRole("button");

async function playAda(desk: Page): Promise<Page> {
  await select(desk, "Ada");
  await button(castOf(desk), "Invite").click();
  const ada = await follow(desk, "Link for Ada");
  await desk.keyboard.press("Escape");
  await expect(button(ada, "Clear the ward")).toBeVisible();
  return ada;
}

test("a click on a place narrows the goals to those about it", async ({ served, desk }) => {
  const ada = await playAda(desk);
  const all = await goalsOf(ada).allTextContents();
  for (const goBack of [() => button(ada, "All goals").click(), () => ada.keyboard.press("Escape")]) {
    await clickOnStage(ada, "Room 4");
    await expect(button(ada, "Shut the door on the fire in Room 4")).toBeVisible();
    await expect(goalsOf(ada).filter({ hasNotText: "Room 4" })).toHaveCount(0);
    await expect(goalsOf(ada).filter({ hasText: /^Evacuate/ })).toHaveCount(0);
    await goBack();
    await expect(goalsOf(ada)).toHaveText(all);
  }

  await clickOnStage(ada, "Room 4");
  await button(ada, "Go to Room 4").click();
  await expect(goalsOf(ada)).toHaveText(all);
  await advance(served, desk, 40, "00:40");
  await expect(castOf(desk)).toContainText("Nurse · Room 4");
});

test.describe(() => {
  const GOAL = "    goal clear the ward\n";
  const MORE = `${GOAL}    goal look in on <first: Room> before <second: Room>\n`;
  const METHOD =
    "\nrole Nurse:\n    to look in on <first> before <second>:\n        go to first\n        go to second\n";
  test.use({ edits: { "nurses.play": (text: string) => text.replace(GOAL, MORE) + METHOD } });

  test("by keyboard, a later slot is filled first and the other is asked for", async ({ served, desk }) => {
    const ada = await playAda(desk);
    const pick = async (name: string) => {
      await expect(ada.getByRole("searchbox")).toBeFocused();
      await ada.keyboard.type(name);
      await ada.keyboard.press("Enter");
    };
    await ada.keyboard.press("/");
    await pick("Room 4");
    await expect(goalsOf(ada).first()).toBeFocused();
    await expect(goalsOf(ada).filter({ hasText: /^Look in/ })).toHaveText([
      "Look in on Room 4 before a room…",
      "Look in on a room before Room 4…",
    ]);

    const later = button(ada, "Look in on a room before Room 4…");
    await later.press("Enter");
    await expect(ada.getByRole("heading", { name: "Look in on a room before Room 4" })).toBeVisible();
    await ada.keyboard.press("Escape");
    await expect(goalsOf(ada).first()).toBeFocused();
    await later.press("Enter");
    await pick("Day room");
    await expect(ada.getByText("Look in on Day room before Room 4")).toBeVisible();
    await advance(served, ada, 1, "00:01");
    await expect(ada.locator(".doing")).toContainText("Day room");
  });
});
