// What each link allows, and what no link does.

import { advance, button, castOf, clickOnStage, FLAME, follow, onStage, pixelsOf, select } from "./desk";
import { expect, test } from "./fixtures";

const REMEMBERED_FLAME: [number, number, number] = [224, 215, 171];

test("the console is refused without its token", async ({ served, page }) => {
  for (const query of ["", "?token=0123"]) {
    const answer = await page.goto(new URL(`/${query}`, served.url).href);
    expect(answer?.status()).toBe(401);
    await expect(page.locator("body")).toContainText("no valid token");
  }
});

test("two trainees play their parts, until one is dismissed", async ({ served, desk }) => {
  const invite = async (name: string) => {
    await select(desk, name);
    await button(castOf(desk), "Invite").click();
    const page = await follow(desk, `Link for ${name}`);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(`You are ${name}`);
    await desk.keyboard.press("Escape");
    return page;
  };
  const [ada, noor] = [await invite("Ada"), await invite("Noor")];
  await expect(ada.getByRole("button", { name: "Start the fire now" })).toHaveCount(0);
  await expect(onStage(ada, "Visitor 1")).toBeHidden();

  await ada.getByRole("button", { name: /^Go to something/ }).click();
  await clickOnStage(ada, "Room 4");
  await expect(ada.getByText("Go to Room 4")).toBeVisible();
  await noor.getByRole("button", { name: /^Go to something/ }).click();
  await noor.getByRole("searchbox").fill("Day room");
  await noor.keyboard.press("Enter");
  await expect(noor.getByText("Go to Day room")).toBeVisible();
  await advance(served, desk, 40, "00:40");
  await expect(castOf(desk)).toContainText("Nurse · Day room");
  await select(desk, "Ada");
  await expect(castOf(desk)).toContainText("Nurse · Room 4");

  await button(castOf(desk), "Player").click();
  await button(desk.getByRole("listitem").filter({ hasText: "Ada" }), "Dismiss").click();
  await expect(ada.getByRole("heading", { level: 1 })).toHaveText("This link no longer works");
  await expect(noor.getByRole("timer")).toHaveText("00:40");
});

test("the projector shows a fire once someone has seen it", async ({ served, desk }) => {
  await button(desk, "Start the fire now").click();
  await expect.poll(() => pixelsOf(desk, FLAME)).toBeGreaterThan(5);
  await button(desk, "Projector and players").click();
  const projector = await follow(desk, "Link for the projector");
  await expect(onStage(projector, "Room 4")).toBeVisible();
  const flames = async () => (await pixelsOf(projector, FLAME)) + (await pixelsOf(projector, REMEMBERED_FLAME));
  expect(await flames()).toBe(0);
  await advance(served, projector, 40, "00:40");
  await expect.poll(flames).toBeGreaterThan(5);
});

test.describe(() => {
  const NAME = "<img src=x onerror=alert(1)>";
  test.use({ edits: { "cast.csv": (text: string) => text.replaceAll("Noor", NAME) } });

  test("a name that looks like markup stays text", async ({ desk }) => {
    await select(desk, NAME);
    await expect(onStage(desk, NAME)).toBeVisible();
    await expect(desk.locator("img")).toHaveCount(0);
  });
});
