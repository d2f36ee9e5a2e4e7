// The hospital drill, as its trainer plays it.

import {
  advance,
  button,
  castOf,
  clickOnStage,
  FLAME,
  onStage,
  openTab,
  pixelsOf,
  scriptOf,
  select,
  story,
} from "./desk";
import { expect, test } from "./fixtures";

test("the trainer chooses the fire, and sees it burn and the objectives met", async ({ served, desk }) => {
  expect(await pixelsOf(desk, FLAME)).toBe(0);
  await button(desk, "Start the fire in Room 7").click();
  await expect(button(desk, "Start the fire now")).toBeHidden();
  await advance(served, desk, 60, "01:00");
  await expect.poll(() => pixelsOf(desk, FLAME)).toBeGreaterThan(20);
  await expect(scriptOf(desk).getByRole("listitem").filter({ hasText: "The alarm is raised" })).toContainText("Met");
  await expect(await openTab(desk, "Scenes")).toContainText("West wing");
  await expect((await story(desk, "fire Room 7")).first()).toBeVisible();
  await desk.keyboard.press("g");
  await expect(desk.locator(".react-flow")).toContainText(/ignition/i);
});

test("time is played, paused and stepped by keyboard", async ({ desk }) => {
  await desk.keyboard.press(".");
  await expect(desk.getByRole("timer")).toHaveText("00:01");
  await desk.keyboard.press(" ");
  await expect(desk.getByRole("timer")).not.toHaveText("00:01");
  await desk.keyboard.press(" ");
  await expect(desk.getByText("Paused")).toBeVisible();
});

test("an order is completed, shown as it is understood, and obeyed", async ({ served, desk }) => {
  await select(desk, "Kim");
  const order = desk.getByRole("combobox", { name: "Order", exact: true });
  await order.fill("blorp");
  await order.press("Enter");
  await expect(desk.getByRole("form", { name: "Orders" }).getByRole("alert")).toContainText("blorp");
  await order.fill("go to Refuge lo");
  await expect(desk.getByRole("listbox", { busy: false }).getByRole("option").first()).toHaveText(
    /go to Refuge lounge/i,
  );
  await expect(desk.getByRole("listbox")).toHaveAttribute("aria-busy", "false");
  await order.press("Tab");
  await expect(desk.getByRole("status").filter({ hasText: "Understood as" })).toContainText(/Refuge lounge/i);
  await order.press("Enter");
  await expect(order).toHaveValue("");
  await advance(served, desk, 5, "00:05");
  await expect(castOf(desk).locator(".summary")).toContainText(/go.* to Refuge lounge/i);
});

test("anyone who is clicked says why, why not, and by which lines", async ({ served, desk }) => {
  await clickOnStage(desk, "Noor");
  await expect(castOf(desk).getByRole("heading", { level: 2 })).toHaveText("Noor");
  await button(desk, "Start the fire now").click();
  await advance(served, desk, 40, "00:40");
  await expect(castOf(desk)).toContainText("hears the fire alarm");
  await castOf(desk)
    .getByRole("button", { name: /^nurses.play:/ })
    .first()
    .click();
  await expect(desk.getByRole("dialog")).toContainText("to respond to the alarm");
  await desk.keyboard.press("Escape");
  const whyNot = await openTab(desk, "Why not");
  await whyNot.getByRole("textbox").fill("do the round");
  await button(whyNot, "Ask").click();
  await expect(whyNot.locator(".summary")).toContainText("Noor");
  await expect(await openTab(desk, "Knows")).toContainText(/heard at/);
  await expect(await openTab(desk, "Feels")).toContainText(/fear/i);
});

test("a fire that nobody has seen is in the truth alone", async ({ served, desk }) => {
  await button(desk, "Start a fire").click();
  await clickOnStage(desk, "Refuge lounge");
  await expect.poll(() => pixelsOf(desk, FLAME)).toBeGreaterThan(5);
  await advance(served, desk, 1, "00:01");
  await select(desk, "Kim");
  await desk.keyboard.press("w");
  await expect.poll(() => pixelsOf(desk, FLAME)).toBe(0);
  await expect(onStage(desk, "Kim")).toBeVisible();
});

test("the run is rewound and branched, and both branches are kept and debriefed", async ({ served, desk }) => {
  await button(desk, "Start the fire now").click();
  await advance(served, desk, 50, "00:50");
  await desk.getByRole("slider", { name: "Timeline" }).fill("20");
  await expect(desk.getByRole("region", { name: "Reviewing" })).toContainText("00:20 of 00:50");
  await button(desk, "Take over here").click();
  await button(desk, "Lock a door").click();
  await desk.getByRole("searchbox", { name: "Find it by name" }).fill("the west exit");
  await desk.keyboard.press("Enter");
  await expect(onStage(desk, "The west exit · locked")).toBeVisible();
  await advance(served, desk, 10, "00:30");

  await desk.getByRole("button", { name: /Branch 2/ }).click();
  await expect(desk.getByRole("dialog")).toContainText("Left Run 1 at 00:20");
  const [debrief] = await Promise.all([desk.context().waitForEvent("page"), desk.getByText("Side by side").click()]);
  await expect(debrief.locator("body")).toContainText("The ward is cleared within 5 minutes");
  await debrief.close();
  await button(desk, "Switch").click();
  await expect(desk.getByRole("timer")).toHaveText("00:50");
  await expect(onStage(desk, "The west exit · locked")).toBeHidden();
});

test("closing the tab or the program loses nothing", async ({ served, desk }) => {
  await advance(served, desk, 12, "00:12");
  await desk.keyboard.press("b");
  await desk.getByRole("textbox", { name: "Note" }).fill("Before the crash");
  await desk.keyboard.press("Enter");
  await expect(desk.getByRole("dialog")).toBeHidden();
  await desk.reload();
  await expect(desk.getByRole("timer")).toHaveText("00:12");

  await served.again();
  await expect(desk.getByRole("alert")).toContainText("The connection is lost");
  await desk.goto(served.url);
  await button(desk, "Recordings").click();
  await button(desk.getByRole("dialog").getByRole("listitem").filter({ hasText: "00:12 long" }), "Open").click();
  await desk.getByRole("button", { name: "00:12 Before the crash" }).click();
  await expect(desk.getByRole("timer")).toHaveText("00:12");
});
