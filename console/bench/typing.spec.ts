// How long after a keystroke its error is on the screen, in a scenario whose one `.play` file has 5,000 lines.

import { expect, test } from "@playwright/test";
import { routeBundle } from "../tests/bundle";
import { serve } from "../tests/served";
import { openText, statusOf } from "../tests/studio";

const LINES = 5000;
const [WARMING, ROUNDS] = [5, 60];
const REST_MS = 200;

/** A number as a word, since a phrase has no figures in it. */
const wordFor = (number: number) => `k${[...String(number)].map((own) => "bcdfghjmnp"[Number(own)]).join("a")}o`;

const passageFor = (word: string, number: number) => `
# The ${word} round.
concept <p: Patient> wants ${word}:
    p needs help
    p's speed < ${1 + (number % 7)} or p is inside a Bedroom

action give ${word} to <p: Patient>:
    needs you are within 2 m of p
    takes between 3 s and ${4 + (number % 9)} s
    says "Here you are."

role Nurse:
    goal do the ${word} round

    to do the ${word} round:
        for each Patient p where p wants ${word}, nearest first:
            go to p
            try give ${word} to p
        go to the nearest NursesStation

script the ${word} drill:
    needs one Nurse as leader

    scene begin:
        tell leader: do the ${word} round
        on success -> success
        after ${1 + (number % 5)} min -> fail
`;

function lengthened(text: string): string {
  let long = text.replace("script ward fire:", "script ward fire, main:");
  for (let number = 0; long.split("\n").length < LINES; number++) long += passageFor(wordFor(number), number);
  return `${long}\nsituation the last line holds:\n    Kim is safe`;
}

/** Runs in the page. It ends when the first frame with the underline has been painted. */
function timeToError(): Promise<{ shownMs: number; askingMs: number }> {
  performance.clearResourceTimings();
  return new Promise((resolve) => {
    let pressedMs = 0;
    addEventListener("keydown", (event) => (pressedMs = event.timeStamp), { once: true, capture: true });
    const finish = () => {
      const asking = performance
        .getEntriesByType("resource")
        .find((own) => own.name.includes("/ask") && own.startTime >= pressedMs);
      resolve({ shownMs: performance.now() - pressedMs, askingMs: asking?.duration ?? Number.NaN });
    };
    const observer = new MutationObserver(() => {
      if (!document.querySelector(".cm-lintRange-error")) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(finish));
    });
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
  });
}

function summary(values: number[]): string {
  const at = (share: number) => values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1].toFixed(1);
  return `median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, worst ${at(1)} ms`;
}

test("from a keystroke to its error", async ({ context, page }) => {
  const served = await serve("hospital-fire", { "drill.play": lengthened });
  try {
    await routeBundle(context);
    await page.goto(`${served.url}#edit/text`);
    await openText(page, "drill.play");
    const times = [];
    for (let round = 0; round < WARMING + ROUNDS; round++) {
      await expect(statusOf(page).locator(".is-safe, .is-caution")).toBeVisible();
      await expect(statusOf(page)).not.toContainText("error");
      await page.waitForTimeout(REST_MS);
      const timing = await page.evaluateHandle(`({ done: (${timeToError})() })`);
      await page.keyboard.press("qxzjk"[round % 5]);
      times.push(await timing.evaluate((own) => own.done));
      await page.keyboard.press("Backspace");
    }
    const kept = times.slice(WARMING);
    console.log(`keystroke to error painted: ${summary(kept.map((own) => own.shownMs))}`);
    console.log(`  of which the request:     ${summary(kept.map((own) => own.askingMs))}`);
  } finally {
    await served.close();
  }
});
