// How the plan editor keeps up with a plan of 1,000 features, beside one of a dozen.

import { test } from "@playwright/test";
import { routeBundle } from "../tests/bundle";
import { serve } from "../tests/served";

const FRAMES = 60;

/** Each room has a door, a bed and a sign. */
function planOf(features: number): string {
  const lines = Array.from({ length: features / 4 }, (_, index) => {
    const [x, y] = [(index % 20) * 5, Math.floor(index / 20) * 5];
    const box = (side: number, inset: number) => [
      [
        [0, 0],
        [1, 0],
        [1, 1],
        [0, 1],
        [0, 0],
      ].map(([u, v]) => [x + inset + u * side, y + inset + v * side]),
    ];
    const all = [
      ["Room", "Polygon", box(5, 0)],
      ["Obstacle", "Polygon", box(1, 3)],
      [
        y === 0 ? "Exit" : "Door",
        "LineString",
        [
          [x + 1, y],
          [x + 2.2, y],
        ],
      ],
      ["Sign", "Point", [x + 1, y + 4]],
    ];
    return all.map(([kind, type, coordinates]) =>
      JSON.stringify({ properties: { class: kind, name: `${kind} ${index + 1}` }, geometry: { type, coordinates } }),
    );
  });
  return `{"features": [\n${lines.flat().join(",\n")}\n]}\n`;
}

for (const features of [12, 1000]) {
  test(`the plan editor with ${features} features`, async ({ context, page }) => {
    const served = await serve("clinic", {
      "plan.geojson": () => planOf(features),
      "cast.csv": () => "count\n5\n",
      "clinic.play": () => "use building\n",
      "scenario.toml": () => "",
    });
    await routeBundle(context);
    await page.goto(`${served.url}#edit/plan`);
    await page.getByRole("list", { name: "Key to reach" }).waitFor();
    const sheet = page.getByRole("application", { name: "Drawing" });
    /** The mean time from one frame to the next, with that done in each. */
    const frameMs = (deed: "pan" | "zoom" | "hover" | "nudge") =>
      sheet.evaluate(
        async (own, [deed, frames]) => {
          const { x, y, width, height } = own.getBoundingClientRect();
          const times: number[] = [];
          for (let frame = 0; frame < frames; frame++) {
            const sign = frame % 20 < 10 ? 1 : -1;
            const at = { clientX: x + width / 2 + frame, clientY: y + height / 2, bubbles: true, isPrimary: true };
            const arrow = new KeyboardEvent("keydown", { key: sign > 0 ? "ArrowLeft" : "ArrowRight", bubbles: true });
            const startMs = performance.now();
            if (deed === "zoom") own.dispatchEvent(new WheelEvent("wheel", { ...at, deltaY: 50 * sign }));
            else own.dispatchEvent(deed === "hover" ? new PointerEvent("pointermove", at) : arrow);
            await new Promise(requestAnimationFrame);
            times.push(performance.now() - startMs);
          }
          return (times.reduce((sum, own) => sum + own) / frames).toFixed(1);
        },
        [deed, FRAMES] as const,
      );
    const [pan, zoom] = [await frameMs("pan"), await frameMs("zoom")];
    await sheet.press("r");
    const snap = await frameMs("hover");
    await page.getByRole("list", { name: "Features" }).getByRole("button").first().click();
    console.log(`${features} features, ms a frame:`, { pan, zoom, snap, nudge: await frameMs("nudge") });
    await served.close();
  });
}
