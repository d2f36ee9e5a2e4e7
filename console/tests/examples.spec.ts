// Every example is drawn, by every camera.

import { readdirSync } from "node:fs";
import { castOf, onStage, pixelsOf, stageOf } from "./desk";
import { expect, test } from "./fixtures";

const BACKDROP: [number, number, number] = [223, 228, 234];
/** With no graphics card, ten thousand take too long to draw. */
const SMALLER = {
  "scenario.toml": (text: string) => text.replace("sections = 10", "sections = 2").replace("= 10000", "= 2000"),
};

for (const example of readdirSync(new URL("../../examples", import.meta.url))) {
  test.describe(() => {
    test.use({ example, edits: example === "stadium" ? SMALLER : {} });

    test(`${example} is shown from above, in 3D and through someone's eyes`, async ({ served, desk }) => {
      await served.command({ type: "step", seconds: 10 });
      const first = castOf(desk).locator(".entry").first();
      const name = await first.locator(".grows").innerText();
      await first.click();
      await desk.keyboard.press("f");
      const { width = 0, height = 0 } = (await stageOf(desk).boundingBox()) ?? {};
      const pictures = new Set<string>();
      for (const key of ["1", "2", "3"]) {
        await desk.keyboard.press(key);
        await expect(onStage(desk, name)).toHaveCount(key === "3" ? 0 : 1);
        await expect.poll(() => pixelsOf(desk, BACKDROP)).toBeLessThan(0.85 * width * height);
        pictures.add((await stageOf(desk).screenshot()).toString("base64"));
      }
      expect(pictures.size).toBe(3);
    });
  });
}
