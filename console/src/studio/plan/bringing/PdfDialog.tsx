// Chooses the page of a PDF to lay underneath.

import { ChevronLeft, ChevronRight, RotateCw } from "lucide-react";
import { useEffect, useState } from "react";
import { Dialog } from "../../../controls/Dialog";
import { IconButton } from "../../../controls/IconButton";
import { Refusal } from "../../../controls/Notices";
import { asRefused, type Refused } from "../../server";
import { useDrawing } from "../drawing";
import { clamp } from "../model/geometry";
import { stopAsking } from "../view";
import { LONGEST_SIDE_PX, layPicture, pictureOf } from "./files";
import { drawPage, openPdf, type Pdf } from "./pdf";

const PREVIEW_PX = 900;

export function PdfDialog({ file }: { file: File }) {
  const drawing = useDrawing();
  const [pdf, setPdf] = useState<Pdf | null>(null);
  const [page, setPage] = useState(1);
  const [turns, setTurns] = useState(0);
  const [preview, setPreview] = useState<string | null>(null);
  const [refusal, setRefusal] = useState<Refused | null>(null);
  const [isBusy, setBusy] = useState(false);
  useEffect(() => {
    const opening = openPdf(file);
    opening.then(setPdf, (fault) => setRefusal(asRefused(fault)));
    return () =>
      void opening.then(
        (own) => own.destroy(),
        () => undefined,
      );
  }, [file]);
  useEffect(() => {
    if (!pdf) return;
    let isWanted = true;
    drawPage(pdf, page, turns, PREVIEW_PX).then(
      (canvas) => isWanted && setPreview(canvas.toDataURL()),
      (fault) => isWanted && setRefusal(asRefused(fault)),
    );
    return () => {
      isWanted = false;
    };
  }, [pdf, page, turns]);

  const count = pdf?.numPages ?? 1;
  const turnTo = (number: number) => setPage(clamp(Math.round(number) || 1, 1, count));
  const lay = async (own: Pdf) => {
    setBusy(true);
    try {
      await layPicture(drawing, await pictureOf(await drawPage(own, page, turns, LONGEST_SIDE_PX)));
      stopAsking();
    } catch (fault) {
      setRefusal(asRefused(fault));
      setBusy(false);
    }
  };
  return (
    <Dialog title={`Trace over ${file.name}`} onClose={stopAsking}>
      {refusal ? (
        <Refusal message={refusal.message} help={refusal.help} />
      ) : (
        <div className="plan-preview">
          {preview ? <img src={preview} alt={`Page ${page}`} /> : <p className="muted">Reading it…</p>}
        </div>
      )}
      {pdf && (
        <div className="row">
          <IconButton icon={ChevronLeft} label="Previous page" disabled={page === 1} onClick={() => turnTo(page - 1)} />
          <label className="row">
            Page
            <input
              className="plan-short"
              type="number"
              value={page}
              onChange={({ target }) => turnTo(target.valueAsNumber)}
            />
          </label>
          of {count}
          <IconButton
            icon={ChevronRight}
            label="Next page"
            disabled={page === count}
            onClick={() => turnTo(page + 1)}
          />
          <IconButton icon={RotateCw} label="Turn it" onClick={() => setTurns((turns + 1) % 4)} />
          <span className="grows" />
          <button type="button" className="primary" disabled={isBusy} onClick={() => lay(pdf)}>
            Use this page
          </button>
        </div>
      )}
    </Dialog>
  );
}
