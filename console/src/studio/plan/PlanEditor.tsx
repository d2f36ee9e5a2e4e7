// The plan editor: tools, a sheet to draw on, and a panel. All that it does is to change the plan's text, or the cast's.

import "./plan.css";
import { type DragEvent, useMemo } from "react";
import { Refusal } from "../../controls/Notices";
import { complain } from "../../controls/notify";
import { rewrite, useFileOf, useText } from "../documents";
import { placeAt, revealText } from "../navigation";
import { asRefused, importDrawing } from "../server";
import { bringDropped } from "./bringing/files";
import { ImportDialog } from "./bringing/ImportDialog";
import { PdfDialog } from "./bringing/PdfDialog";
import { ScaleDialog } from "./bringing/ScaleDialog";
import { Welcome } from "./bringing/Welcome";
import { DrawingContext, useDrawing, useDrawingOf } from "./drawing";
import { useFollowing } from "./following";
import { type Fault, isFault, type Plan, readPlan } from "./model/reading";
import { Palette } from "./Palette";
import { Panel } from "./panel/Panel";
import { Margins } from "./sheet/Margins";
import { Sheet } from "./sheet/Sheet";
import { Toolbar } from "./Toolbar";
import { ToolSettings } from "./ToolSettings";
import { useView } from "./view";

function InDegrees() {
  const { file, plan } = useDrawing();
  const convert = () =>
    importDrawing(new File([plan.text], "plan.geojson"), null).then(
      ({ geojson }) => rewrite("Put the plan into metres", [{ file, text: geojson }]),
      (fault) => complain(asRefused(fault).message, asRefused(fault).help),
    );
  return (
    <div className="plan-guidance row is-caution">
      <p id="plan-guidance">
        This plan is in longitude and latitude. You can classify what it has, but not draw on it.
      </p>
      <button type="button" className="small" onClick={convert}>
        Put it into metres
      </button>
    </div>
  );
}

function Asking() {
  const asking = useView((view) => view.asking);
  if (asking?.type === "scale") return <ScaleDialog line={asking.line} />;
  if (asking?.type === "pdf") return <PdfDialog file={asking.file} />;
  return asking && <ImportDialog file={asking.file} />;
}

function Editor({ file, plan }: { file: string; plan: Plan }) {
  const drawing = useDrawingOf(file, plan);
  const isWelcomed = useView((view) => view.isWelcomed);
  useFollowing(drawing);
  // Until the survey comes, there may yet be a 3D level to show.
  const isBlank = drawing.survey && plan.features.length + plan.underlays.length + drawing.floors.length === 0;
  const drop = (event: DragEvent) => {
    const [dropped] = event.dataTransfer.files;
    if (!dropped) return;
    event.preventDefault();
    if (!plan.isInDegrees) bringDropped(drawing, dropped);
  };
  return (
    <DrawingContext value={drawing}>
      <section className="plan" aria-label="Plan editor" onDragOver={(event) => event.preventDefault()} onDrop={drop}>
        <Toolbar />
        <Palette />
        {plan.isInDegrees ? <InDegrees /> : <ToolSettings />}
        <div className="plan-table">
          <Sheet />
          <Margins />
        </div>
        {!isWelcomed && isBlank && <Welcome />}
        <Panel />
        <Asking />
      </section>
    </DrawingContext>
  );
}

function Unreadable({ file, fault }: { file: string; fault: Fault }) {
  const place = placeAt(file, fault.offset);
  return (
    <div className="plan-absent">
      <Refusal
        message={`The plan cannot be shown. ${fault.message}.`}
        help={`See line ${place.line} of ${file}. Nothing in it has been changed.`}
      />
      <button type="button" onClick={() => revealText(place)}>
        Show that line
      </button>
    </div>
  );
}

export function PlanEditor() {
  const file = useFileOf("plan");
  const text = useText(file);
  const plan = useMemo(() => readPlan(text), [text]);
  if (!file) return <p className="plan-absent muted">This scenario has no plan that can be edited here.</p>;
  return isFault(plan) ? <Unreadable file={file} fault={plan} /> : <Editor file={file} plan={plan} />;
}
