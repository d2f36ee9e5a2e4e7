// A drill is built from nothing with the mouse and forms alone, and is run.

import { join } from "node:path";
import { addSceneWithChoice, changeNursesPart } from "./authoring";
import { button, scriptOf, story } from "./desk";
import { expect, test } from "./fixtures";
import { addGap, layPicture, PICTURED_ROOMS, scalePicture, traceRoom } from "./plan";
import { filesIn } from "./served";
import { openEditor, paste, statusOf } from "./studio";

const STAFF_LIST = [
  "Name\tKind\tBleep\tLocation\tMobility",
  "Kim\tNurse\t2041\tCorridor\t",
  "Mr Rossi\tPatient\t\tRoom 1\twheelchair",
  "Mrs Eze\tPatient\t\tRoom 2\t",
].join("\r\n");

const planOver = (picture: string) => `{"type": "FeatureCollection", "features": [
{"type": "Feature", "properties": {"class": "Bedroom", "name": "Room 1"}, "geometry": {"type": "Polygon", "coordinates": [[[2, 6], [10, 6], [10, 12], [2, 12], [2, 6]]]}},
{"type": "Feature", "properties": {"class": "Bedroom", "name": "Room 2"}, "geometry": {"type": "Polygon", "coordinates": [[[10, 6], [18, 6], [18, 12], [10, 12], [10, 6]]]}},
{"type": "Feature", "properties": {"class": "Corridor", "name": "Corridor"}, "geometry": {"type": "Polygon", "coordinates": [[[2, 3], [18, 3], [18, 6], [2, 6], [2, 3]]]}},
{"type": "Feature", "properties": {"class": "Door", "name": "the door of Room 1"}, "geometry": {"type": "LineString", "coordinates": [[5.4, 6], [6.6, 6]]}},
{"type": "Feature", "properties": {"class": "Door", "name": "the door of Room 2"}, "geometry": {"type": "LineString", "coordinates": [[13.4, 6], [14.6, 6]]}},
{"type": "Feature", "properties": {"class": "Exit", "name": "the way out"}, "geometry": {"type": "LineString", "coordinates": [[2, 3.9], [2, 5.1]]}}
], "underlays": [
{"file": "${picture}", "level": 0, "x": 0, "y": 0, "metres_per_pixel": 0.02}
]}
`;

const CAST = `name,kind,count,location,mobility
Kim,Nurse,,Corridor,
Mr Rossi,Patient,,Room 1,wheelchair
Mrs Eze,Patient,,Room 2,
`;

const PART = `role Staff:
    to clear the ward:
        together:
            move the patients
            say "Everyone out, please"
        try sweep the rooms
        move the patients
        reach safety
`;

const CHOICE = `        choice "Sound the alarm early" -> early alarm
`;

const SCENE = `    scene early alarm:
        make alarm sounding
        then -> ignition
`;

test("a trainer builds a drill from her own plan, runs it and opens its debrief", async ({ started, page }) => {
  await page.goto(started.url);
  await page.getByRole("button", { name: /^From my own plan/ }).click();
  await page.getByRole("textbox", { name: "Name" }).fill("ward-3");
  await page.getByRole("radio", { name: /^Ward fire/ }).check();
  await button(page, "Create").click();

  await layPicture(page);
  const folder = join(started.folder, "ward-3");
  const template = filesIn(folder);
  await scalePicture(page);
  await traceRoom(page, ...PICTURED_ROOMS[0], { name: "Room 1", kind: "Bedroom" });
  await traceRoom(page, ...PICTURED_ROOMS[1], { name: "Room 2", kind: "Bedroom" });
  await traceRoom(page, ...PICTURED_ROOMS[2], { name: "Corridor", kind: "Corridor" });
  await addGap(page, "Door", [6, 6]);
  await addGap(page, "Door", [14, 6]);
  await addGap(page, "Exit", [2, 4.5], { name: "the way out" });

  await openEditor(page, "Cast");
  await button(page, "Paste from a spreadsheet").click();
  await paste(page, STAFF_LIST);
  await button(page, "Add 3 rows").click();

  await openEditor(page, "Script");
  await addSceneWithChoice(page);
  await openEditor(page, "Parts");
  await changeNursesPart(page, "Everyone out, please");
  await expect(statusOf(page)).toContainText("No problems");

  await button(page, "Run").click();
  await scriptOf(page).getByRole("button", { name: "Sound the alarm early" }).click();
  await page.getByLabel("Speed").selectOption("100");
  await button(page, "Play").click();
  await expect(page.getByText("The run has ended in success")).toBeVisible();
  await expect((await story(page, "Everyone out")).first()).toContainText("Kim");
  const [debrief] = await Promise.all([
    page.context().waitForEvent("page"),
    page.getByText("Open the debrief").click(),
  ]);
  await expect(debrief.locator("body")).toContainText("The ward is cleared in time");
  await expect(debrief.locator("body")).toContainText("Mr Rossi");

  const files = filesIn(folder);
  const picture = Object.keys(files).find((own) => own.endsWith(".png")) ?? "no picture";
  expect(files).toEqual({
    "scenario.toml": template["scenario.toml"],
    "plan.geojson": planOver(picture),
    [picture]: expect.stringMatching(/^.PNG/),
    "cast.csv": CAST,
    "drill.play": template["drill.play"]
      .replace("\nscript ward fire", `\n${PART}$&`)
      .replace("after $ignition s -> ignition\n", `$&${CHOICE}`)
      .replace("\nobjective", `\n${SCENE}$&`),
  });
});
