// What is drawn in the plan's own metres: the picture or the floor of a 3D level, the level below, the features, and where a body can go.

import { type CSSProperties, memo, type ReactNode, useMemo } from "react";
import type { Patch } from "../../../generated/editing";
import { squash } from "../../../wording";
import { useDrawing } from "../drawing";
import { clamp, type Point, plus, sizeOf } from "../model/geometry";
import { isEnclosed, isGate, isShaft } from "../model/kinds";
import type { Floor } from "../model/relief";
import type { Piece, Storey } from "../model/storey";
import { useView } from "../view";
import { usePainted } from "./Gliding";
import { about, originNear, pathOf, transformOf } from "./paths";
import { useSketch } from "./pointing";

const TREAD_M = 0.3;

function Picture({ origin }: { origin: Point }) {
  const { picture } = useDrawing();
  const opacity = useView((view) => view.pictureOpacity);
  const shift = useSketch((sketch) => sketch.pictureShift);
  if (!picture) return null;
  const [x, y] = about(origin)(plus([picture.box.min[0], picture.box.max[1]], shift ?? [0, 0]));
  const [width, height] = sizeOf(picture.box);
  return <image href={picture.url} {...{ x, y, width, height, opacity }} preserveAspectRatio="none" />;
}

/** The fill covers the inner half of the outline, and all of it between facets. */
const Relief = memo(({ floor, origin }: { floor: Floor; origin: Point }) => {
  const d = pathOf({ form: "polygon", runs: floor.facets.map((own) => own.corners) }, about(origin));
  return (
    <>
      <path className="plan-relief-edge" d={d} />
      <path className="plan-relief" d={d} />
    </>
  );
});

function Paths({ pieces, origin }: { pieces: Piece[]; origin: Point }) {
  return pieces.map((own) => (
    <path
      key={own.index}
      className={`as-${own.role}`}
      data-kind={squash(own.kind)}
      data-locked={/^(true|y|yes|1)$/i.test(own.properties.get("locked") ?? "") || undefined}
      d={pathOf(own, about(origin))}
    />
  ));
}

/** Many shapes that look alike, as one element. */
function Merged({ className, pieces, origin }: { className: string; pieces: Piece[]; origin: Point }) {
  return <path className={className} d={pieces.map((own) => pathOf(own, about(origin))).join("")} />;
}

export const Floors = memo(({ storey: { pieces }, origin }: { storey: Storey; origin: Point }) => (
  <g className="plan-floors">
    <Paths origin={origin} pieces={pieces.filter((own) => own.form === "polygon" && own.role !== "solid")} />
    {pieces
      .filter((own) => own.role === "stairs")
      .map((own) => {
        const [width, height] = sizeOf(own.box);
        const fill = `url(#plan-treads-${width > height ? "x" : "y"})`;
        return <path key={own.index} fill={fill} d={pathOf(own, about(origin))} />;
      })}
  </g>
));

export const Fabric = memo(({ storey: { pieces }, origin }: { storey: Storey; origin: Point }) => {
  const those = (test: (piece: Piece) => boolean) => ({ origin, pieces: pieces.filter(test) });
  return (
    <>
      <Paths {...those((own) => own.role === "solid")} />
      <Merged className="plan-walls" {...those((own) => isEnclosed(own.role) || own.role === "wall")} />
      <Merged className="plan-cuts" {...those((own) => isGate(own.role))} />
      <Paths {...those((own) => own.form === "line" && own.role !== "wall")} />
      <Merged className="plan-things" {...those((own) => own.role === "thing")} />
    </>
  );
});

const Below = memo(({ storey, origin }: { storey: Storey; origin: Point }) => {
  const pieces = storey.pieces.filter((own) => (isEnclosed(own.role) && !isShaft(own.role)) || own.role === "wall");
  return <Merged className="plan-below" pieces={pieces} origin={origin} />;
});

const Reach = memo(({ patch, origin }: { patch: Pick<Patch, "has_way_out" | "triangles">; origin: Point }) => (
  <path
    className={patch.has_way_out ? "plan-way-out" : "plan-no-way"}
    d={pathOf({ form: "polygon", runs: patch.triangles }, about(origin))}
  />
));

function Reaches({ origin }: { origin: Point }) {
  const { survey, storey } = useDrawing();
  const body = useView((view) => view.body);
  const patches = useMemo(() => {
    const here = survey?.reaches.find((own) => own.body === body)?.patches.filter((own) => own.level === storey.level);
    return [true, false].map((has_way_out) => ({
      has_way_out,
      triangles: here?.filter((own) => own.has_way_out === has_way_out).flatMap((own) => own.triangles) ?? [],
    }));
  }, [survey, body, storey.level]);
  return patches.map((own) => <Reach key={String(own.has_way_out)} patch={own} origin={origin} />);
}

/** Only this is drawn again as the camera moves. */
function Lens({ origin, children }: { origin: Point; children: ReactNode }) {
  const camera = usePainted();
  const wallPx = clamp(Math.round(camera.pxPerM * 0.1), 1, 5);
  return (
    <g
      className="plan-ground"
      transform={transformOf(camera, origin)}
      style={{ "--wall": `${wallPx}px` } as CSSProperties}
    >
      {children}
    </g>
  );
}

export function Ground() {
  const { storey, below, picture, floors } = useDrawing();
  const floor = floors.find((own) => own.level === storey.level);
  const [x, y] = originNear((storey.pieces[0] ?? below?.pieces[0] ?? picture ?? floor)?.box.min ?? [0, 0]);
  const origin = useMemo((): Point => [x, y], [x, y]);
  const showsReach = useView((view) => view.body !== "");
  const treads = { width: TREAD_M, height: TREAD_M, patternUnits: "userSpaceOnUse" };
  return (
    <svg className={`${picture || floor ? "has-underlay" : ""} ${showsReach ? "shows-reach" : ""}`} aria-hidden="true">
      <defs>
        <pattern id="plan-treads-x" {...treads}>
          <rect className="plan-tread" width={0.03} height={TREAD_M} />
        </pattern>
        <pattern id="plan-treads-y" {...treads}>
          <rect className="plan-tread" width={TREAD_M} height={0.03} />
        </pattern>
        <pattern id="plan-hatch" width={0.5} height={0.5} patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
          <rect className="plan-hatch" width={0.5} height={0.5} />
          <rect className="plan-hatch" width={0.12} height={0.5} />
        </pattern>
      </defs>
      <Lens origin={origin}>
        {floor && <Relief floor={floor} origin={origin} />}
        <Picture origin={origin} />
        <Floors storey={storey} origin={origin} />
        {below && <Below storey={below} origin={origin} />}
        <Reaches origin={origin} />
        <Fabric storey={storey} origin={origin} />
      </Lens>
    </svg>
  );
}
