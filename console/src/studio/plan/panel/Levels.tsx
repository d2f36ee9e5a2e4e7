// The level that features are on, and those that stairs, a lift or a link join.

import { addWayIn } from "../adding";
import { annotate, moveToLevel, setLevelsServed } from "../altering";
import { storeyAt, useDrawing } from "../drawing";
import { elevationOn } from "../floors";
import { gapsOf } from "../model/gaps";
import { isShaft } from "../model/kinds";
import type { Piece } from "../model/storey";
import { goToLevel } from "../view";
import { Field } from "./Field";

/** Those that there are, and one more at each end unless they are those of a 3D level. */
function useOffered(): number[] {
  const { levels, floors } = useDrawing();
  return floors.length > 0 ? levels : [Math.min(...levels) - 1, ...levels, Math.max(...levels) + 1];
}

interface ChoiceProps {
  label: string;
  /** Null for a zone that takes in every floor. */
  level: number | null;
  barred?: number;
  onChoose: (level: number) => void;
}

function LevelChoice({ label, level, barred, onChoose }: ChoiceProps) {
  const { levels } = useDrawing();
  const offered = useOffered();
  return (
    <Field label={label}>
      {(id) => (
        <select id={id} value={level ?? ""} onChange={({ target }) => onChoose(Number(target.value))}>
          {level === null && (
            <option value="" disabled>
              Every floor
            </option>
          )}
          {offered.map((own) => (
            <option key={own} value={own} disabled={own === barred}>
              Level {own}
              {!levels.includes(own) && " (new)"}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

function Stops({ lift }: { lift: Piece }) {
  const drawing = useDrawing();
  const toggle = (level: number) => {
    const others = lift.levels.filter((own) => own !== level);
    setLevelsServed(
      drawing,
      lift,
      others.length < lift.levels.length ? others : [...others, level].sort((a, b) => a - b),
    );
  };
  return (
    <fieldset className="plan-field" aria-label="Stops at levels">
      <span>Stops at</span>
      <span className="wrapping">
        {useOffered().map((own) => (
          <button
            key={own}
            type="button"
            className="small"
            aria-label={`Level ${own}`}
            aria-pressed={lift.levels.includes(own)}
            disabled={lift.levels.length <= 2 && lift.levels.includes(own)}
            onClick={() => toggle(own)}
          >
            {own}
          </button>
        ))}
      </span>
    </fieldset>
  );
}

function WaysIn({ shaft }: { shaft: Piece }) {
  const drawing = useDrawing();
  return shaft.levels.map((level) => {
    const [gap] = gapsOf(storeyAt(drawing, level), shaft);
    return (
      <div key={level} className="plan-field">
        <span>On level {level}</span>
        {gap ? (
          <button type="button" className="small" onClick={() => goToLevel(level, [gap.index])}>
            Show its door
          </button>
        ) : (
          <button
            type="button"
            className="small is-caution"
            disabled={drawing.plan.isInDegrees}
            onClick={() => addWayIn(drawing, shaft, level)}
          >
            No way in: add a door
          </button>
        )}
      </div>
    );
  });
}

export function Levels({ pieces }: { pieces: Piece[] }) {
  const drawing = useDrawing();
  const [only] = pieces.length === 1 ? pieces : [];
  const joins = (piece: Piece) => isShaft(piece.role) || piece.role === "link";
  if (drawing.floors.length === 1) return null;
  if (!pieces.some(joins)) {
    const isOnAll = drawing.floors.length > 0 && pieces.some((own) => own.levels.length > 1);
    const level = isOnAll ? null : drawing.storey.level;
    return <LevelChoice label="Level" level={level} onChoose={(own) => moveToLevel(drawing, pieces, own)} />;
  }
  if (!only) return null;
  const [from, to] = [only.level, only.levels.find((own) => own !== only.level) ?? only.level];
  if (only.role === "link") {
    const { floors } = drawing;
    const leadingTo = (level: number) =>
      floors.length > 0
        ? { to_elevation: elevationOn(floors, level, only.runs.flat().slice(-1)) }
        : { to_level: level };
    return <LevelChoice label="Leads to" level={to} onChoose={(own) => annotate(drawing, pieces, leadingTo(own))} />;
  }
  return (
    <>
      {only.role === "lift" ? (
        <Stops lift={only} />
      ) : (
        <>
          <LevelChoice
            label="From"
            level={from}
            barred={to}
            onChoose={(own) => setLevelsServed(drawing, only, [own, to])}
          />
          <LevelChoice
            label="To"
            level={to}
            barred={from}
            onChoose={(own) => setLevelsServed(drawing, only, [from, own])}
          />
        </>
      )}
      <WaysIn shaft={only} />
    </>
  );
}
