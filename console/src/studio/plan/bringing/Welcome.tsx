// The three ways to begin a plan.

import { FileUp, Image, PencilRuler } from "lucide-react";
import { useDrawing } from "../drawing";
import { takeTool } from "../view";
import { chooseDrawing, choosePicture } from "./files";

export function Welcome() {
  const drawing = useDrawing();
  const ways = [
    {
      icon: Image,
      title: "Trace a picture",
      text: "Lay a scan, a photograph or a PDF page of the plan underneath, and draw over it.",
      begin: () => choosePicture(drawing),
    },
    {
      icon: FileUp,
      title: "Import a drawing",
      text: "Rooms and doors are found for you in a DXF, SVG, WKT or GeoJSON file.",
      begin: chooseDrawing,
    },
    {
      icon: PencilRuler,
      title: "Just draw",
      text: "Drag out the first room on an empty sheet.",
      begin: () => takeTool("Room"),
    },
  ];
  return (
    <section className="plan-welcome" aria-label="Begin the plan">
      <h2>Where does your drill take place?</h2>
      <div>
        {ways.map(({ icon: Icon, title, text, begin }) => (
          <button key={title} type="button" onClick={begin}>
            <Icon />
            <strong>{title}</strong>
            <span className="muted">{text}</span>
          </button>
        ))}
      </div>
      <p className="muted">You can also drop a file here.</p>
    </section>
  );
}
