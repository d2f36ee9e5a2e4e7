// Keeps the picture up to date with the run and the view. It draws only when something has changed.

import { Color, FogExp2, type Group, LinearSRGBColorSpace, Mesh, Scene, Vector2, Vector3, WebGLRenderer } from "three";
import type { Plan } from "../generated/protocol";
import { useRun } from "../link/run";
import { Batches } from "./batch";
import { captions } from "./captions";
import { type Cue, wallHeight } from "./cue";
import { Doors } from "./doors";
import { Figures } from "./figures";
import { Floors } from "./floors";
import { Labels } from "./labels";
import { MATERIAL } from "./material";
import { FIELD } from "./motion";
import { Cone, drawRoute } from "./outlook";
import { drawRings, fits, placeAt, spotAt } from "./pointing";
import { Rig } from "./rig";
import { buildScenery } from "./scenery";
import { smokeRound } from "./sight";
import { headcounts, Storeys } from "./storeys";
import { drawThings } from "./things";
import { useView, type View } from "./view";

const [BACKDROP, SMOKE] = [new Color("#dfe4ea"), new Color("#46464b")];

/** A level is shown alone at first if it has more than this share of the cast. */
const MOST = 0.7;

function discard(group: Group): void {
  group.traverse((own) => {
    if (!(own instanceof Mesh)) return;
    own.geometry.dispose();
    if (own.material !== MATERIAL) own.material.dispose();
  });
  group.removeFromParent();
}

export class Theatre {
  private readonly renderer: WebGLRenderer;
  private readonly rig: Rig;
  private readonly labels: Labels;
  private readonly fog = new FogExp2(BACKDROP, 0);
  private readonly scene = new Scene();
  private readonly storeys = new Storeys();
  private readonly batches = new Batches();
  private readonly figures = new Figures();
  private readonly doors = new Doors();
  private readonly cone = new Cone();
  private readonly endings: (() => void)[];
  private set: { plan: Plan; wall_m: number; groups: Group[]; floors: Floors } | null = null;
  /** That of the last picture. */
  private cue: Cue | null = null;
  private hovered: number | null = null;
  private request = 0;
  private lastMs = 0;
  private isResized = true;
  private hasChosenLevel = false;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    layer: HTMLElement,
  ) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    this.renderer.outputColorSpace = LinearSRGBColorSpace;
    this.rig = new Rig(canvas, this.wake, () => useView.setState({ followed: null }));
    this.labels = new Labels(layer);
    Object.assign(this.scene, { fog: this.fog, background: this.fog.color }).add(this.batches, this.cone);
    const observer = new ResizeObserver(() => {
      this.isResized = true;
      this.wake();
    });
    observer.observe(canvas);
    canvas.addEventListener("webglcontextrestored", this.wake);
    this.endings = [useRun.subscribe(this.wake), useView.subscribe(this.wake), () => observer.disconnect()];
  }

  dispose(): void {
    for (const end of this.endings) end();
    cancelAnimationFrame(this.request);
    this.rig.dispose();
    this.renderer.dispose();
  }

  zoom(factor: number): void {
    this.rig.zoom(factor);
    this.wake();
  }

  showAll(): void {
    this.rig.isMoved = false;
    useView.setState(({ camera }) => ({ followed: null, camera: camera === "eyes" ? "model" : camera }));
  }

  /** The id of what is at that many pixels from the top left. */
  find(x: number, y: number, takesPlaces: boolean): number | null {
    const { cue, rig, set } = this;
    if (!cue || !set) return null;
    const point = new Vector2(x, y);
    const named = this.labels.idAt(point);
    const spot = spotAt(cue, rig, this.figures, point) ?? (named !== undefined && fits(cue, named) ? named : undefined);
    return spot ?? (takesPlaces ? placeAt(cue, rig, set.floors, point) : undefined) ?? null;
  }

  hover(id: number | null): void {
    if (id !== this.hovered) this.wake();
    this.hovered = id;
  }

  private readonly wake = (): void => {
    this.request ||= requestAnimationFrame(this.draw);
  };

  private readonly draw = (nowMs: number): void => {
    const { rig, storeys, batches, figures } = this;
    const run = useRun.getState();
    const { plan } = run;
    const elapsedS = this.cue?.isMoving ? (nowMs - this.lastMs) / 1000 : 1 / 60;
    this.lastMs = nowMs;
    if (!plan || !this.canvas.clientWidth || !this.canvas.clientHeight) {
      this.request = 0;
      return;
    }
    const isMoving = figures.move(run, nowMs);
    const floors = this.setStage(plan);
    const [view, { timeS }] = [useView.getState(), figures.motion];
    const cue: Cue = { run, plan, view, storeys, batches, timeS, elapsedS, pixelsPerM: 1, spots: [], isMoving };
    this.point(cue);
    cue.pixelsPerM = rig.pixelsPerM;

    floors.draw(cue);
    figures.draw(cue, rig.camera);
    this.doors.draw(cue);
    drawThings(cue, figures);
    drawRoute(cue);
    drawRings(cue, figures);
    this.cone.show(cue);
    batches.flush();
    this.renderer.render(this.scene, rig.camera);
    const { labels, faces } = captions(cue, rig, figures, this.hovered);
    this.labels.show(labels, faces, rig.size);

    // Whatever was changed in the course of this picture is in it.
    [this.cue, this.request] = [cue, 0];
    if (cue.isMoving) this.wake();
  };

  /** Builds the scenery and lays out the levels, where that is not as it should be. */
  private setStage(plan: Plan): Floors {
    const { rig, storeys, canvas } = this;
    const wall_m = wallHeight(useView.getState());
    const { things } = useRun.getState();
    if (this.set?.plan !== plan || this.set.wall_m !== wall_m) {
      if (storeys.learn(plan)) [rig.isMoved, this.hasChosenLevel] = [false, false];
      this.set?.groups.forEach(discard);
      const groups = buildScenery(plan, things, storeys, wall_m);
      this.set = { plan, wall_m, groups, floors: new Floors(plan, storeys, groups) };
      this.scene.add(...groups);
    }
    const view = this.keepLevel(useView.getState());
    if (this.isResized) {
      this.renderer.setDrawingBufferSize(canvas.clientWidth, canvas.clientHeight, Math.min(devicePixelRatio, 2));
      rig.resize(canvas.clientWidth, canvas.clientHeight);
      this.isResized = false;
    }
    const last = this.cue?.view;
    if (view.camera !== rig.mode) rig.use(view.camera);
    if (view.followed === null && view.level !== last?.level && [view.level, last?.level].includes("all"))
      rig.isMoved = false;
    storeys.arrange(view, rig.size.x / rig.size.y);
    for (const [index, { offset, isShown }] of storeys.all.entries()) {
      Object.assign(this.set.groups[index] as Group, { visible: isShown }).position.copy(offset);
    }
    return this.set.floors;
  }

  /** It is that of whoever is followed, and at first the one that most people are on. */
  private keepLevel(view: View): View {
    const { frame, plan } = useRun.getState();
    if (!this.hasChosenLevel && frame && plan) {
      this.hasChosenLevel = true;
      const counts = headcounts(plan.levels, frame);
      const most = Math.max(...counts);
      useView.setState({ level: counts.length > 1 && most > MOST * frame.count ? counts.indexOf(most) : "all" });
      return this.keepLevel(useView.getState());
    }
    const z = view.followed === null ? undefined : this.figures.read(view.followed, FIELD.z);
    const level = z === undefined || this.storeys.all.length < 2 ? view.level : this.storeys.indexAt(z);
    if (level !== view.level) useView.setState({ level });
    return useView.getState();
  }

  /** Aims the camera. */
  private point(cue: Cue): void {
    const { rig, figures, fog } = this;
    const spot = cue.view.followed === null ? null : figures.spotOf(cue, cue.view.followed);
    fog.density = 0;
    if (cue.view.camera !== "eyes") {
      if (!rig.isMoved) rig.fit(this.storeys.box);
      rig.keepTo(spot?.at ?? null);
    } else if (spot) {
      const eyes = new Vector3(0, 0, 0.9 * spot.height_m).add(spot.at);
      if (rig.lookFrom(eyes, figures.read(spot.id, FIELD.gaze) ?? 0, cue.elapsedS)) cue.isMoving = true;
      // Three's fog goes with the square of the distance. So, a twentieth is left at the visibility of 3/K.
      fog.density = 0.58 * smokeRound(cue, eyes);
    }
    fog.color.lerpColors(BACKDROP, SMOKE, Math.min(4 * Math.sqrt(fog.density), 1) * Math.min(6 * fog.density, 1));
    rig.settle();
  }
}
