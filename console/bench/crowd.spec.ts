// What it costs to stream and to draw 5,000 people who are leaving a hall. It reads the server's time from /proc.

import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, type Page, test } from "@playwright/test";
import { routeBundle } from "../tests/bundle";
import { type Served, serve } from "../tests/served";

const ACTORS = 5000;
const SIDE_M = 100;
const [SETTLE_S, SPELL_S, ROUNDS] = [6, 10, 5];

const feature = (kind: string, type: string, coordinates: unknown) => ({
  properties: { class: kind },
  geometry: { type, coordinates },
});

const HALL = {
  "scenario.toml": "",
  "cast.csv": `count\n${ACTORS}`,
  "plan.geojson": JSON.stringify({
    features: [
      feature("Hall", "Polygon", [
        [
          [0, 0],
          [SIDE_M, 0],
          [SIDE_M, SIDE_M],
          [0, SIDE_M],
        ],
      ]),
      ...[0, SIDE_M].flatMap((wall) =>
        [30, 70].map((at) =>
          feature("Exit", "LineString", [
            [at, wall],
            [at + 3, wall],
          ]),
        ),
      ),
    ],
  }),
  "hall.play": `use evacuation
kind Person:
    delay = between 0 s and 5 s
script evacuation:
    scene alarm:
        create a FireAlarm as alarm
        make alarm sounding
        when every Actor is safe -> success
`,
};

let served: Served;

test.beforeEach(async () => {
  const folder = mkdtempSync(join(tmpdir(), "hall-"));
  for (const [name, text] of Object.entries(HALL)) writeFileSync(join(folder, name), text);
  served = await serve(folder, {}, ["--threads", "1"]);
  rmSync(folder, { recursive: true });
});

test.afterEach(() => served.close());

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Of all its threads. */
function serverMs(): number {
  const tasks = `/proc/${served.pid}/task`;
  const spent = (task: string) => Number.parseInt(readFileSync(join(tasks, task, "schedstat"), "utf8"), 10);
  return readdirSync(tasks).reduce((all, task) => all + spent(task), 0) / 1e6;
}

async function begin(): Promise<void> {
  await served.command({ type: "restart", seed: null });
  await served.command({ type: "step", seconds: SETTLE_S });
}

/** Plays in real time, and returns the server's milliseconds for each second of the run. */
async function play(page: Page): Promise<number> {
  const timeS = async () => (await (await page.request.get(served.url.replace("/?", "/api/v1/clock?"))).json()).time_s;
  const [fromS, fromMs] = [await timeS(), serverMs()];
  await served.command({ type: "play" });
  await setTimeout(1000 * SPELL_S);
  await served.command({ type: "pause" });
  return (serverMs() - fromMs) / ((await timeS()) - fromS);
}

test("streaming", async ({ page }) => {
  let bytes = 0;
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => {
      bytes += Buffer.byteLength(payload);
    }),
  );
  const rounds: [number, number, number][] = [];
  for (let round = 0; round < ROUNDS; round++) {
    await page.goto(served.url.replace("/?", "/console.css?"));
    await begin();
    const alone = await play(page);
    await begin();
    await page.evaluate(
      () => void new WebSocket(location.href.replace("http", "ws").replace("console.css", "api/v1/stream")),
    );
    await setTimeout(1000);
    bytes = 0;
    rounds.push([alone, await play(page), bytes / SPELL_S / 1e6]);
    expect(bytes).toBeGreaterThan(14 * ACTORS * SPELL_S);
  }
  const [alone, streamed, rate] = [0, 1, 2].map((index) => median(rounds.map((own) => own[index])));
  const added = 100 * (median(rounds.map(([a, b]) => b / a)) - 1);
  console.log(`| With no client | With one | Added | To the client |\n|--:|--:|--:|--:|`);
  console.log(
    `| ${alone.toFixed(0)} ms/s | ${streamed.toFixed(0)} ms/s | ${added.toFixed(1)}% | ${rate.toFixed(2)} MB/s |`,
  );
});

test("drawing", async ({ page, context }) => {
  await routeBundle(context);
  await page.addInitScript(() => {
    const counts = Object.assign(window, { pictures: 0 });
    const { clear } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.clear = function (mask) {
      counts.pictures++;
      clear.call(this, mask);
    };
  });
  await page.goto(served.url);
  const tools = await context.newCDPSession(page);
  await tools.send("Performance.enable", { timeDomain: "threadTicks" });
  const read = async () => {
    const { metrics } = await tools.send("Performance.getMetrics");
    const scriptS = metrics.find((own) => own.name === "ScriptDuration")?.value ?? Number.NaN;
    return [1000 * scriptS, await page.evaluate<number>("pictures")];
  };
  console.log("| View | Script a picture | Pictures a second, drawn in software |\n|---|--:|--:|");
  for (const [name, key, zooms] of [
    ["2D", "1", 0],
    ["3D", "2", 0],
    ["3D, close, with limbs", "2", 6],
  ] as const) {
    await begin();
    await page.keyboard.press(key);
    for (let count = 0; count < zooms; count++) await page.getByRole("button", { name: "Zoom in" }).click();
    await expect(page.getByText(/^[\d,]{4,} inside$/)).toBeVisible();
    await served.command({ type: "play" });
    await setTimeout(2000);
    const [fromMs, from] = await read();
    await play(page);
    const [toMs, to] = await read();
    console.log(
      `| ${name} | ${((toMs - fromMs) / (to - from)).toFixed(1)} ms | ${((to - from) / SPELL_S).toFixed(1)} |`,
    );
  }
});
