// The three cameras, and moving them by hand or with someone.

import { type Box3, MOUSE, OrthographicCamera, PerspectiveCamera, TOUCH, Vector2, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { turnBetween } from "./motion";
import type { View } from "./view";

const OVERHEAD_M = 500;
/** From what the 3D camera looks at, to the camera. */
const SLANT = new Vector3(-0.16, -0.62, 0.77).normalize();
/** Of the picture, that a whole plan takes up. */
const FILL = 0.92;
const FOLLOWING_PIXELS_PER_M = { plan: 34, model: 52, eyes: 0 };

export class Rig {
  readonly size = new Vector2(1, 1);
  mode: View["camera"] = "plan";
  /** Until it is moved, it keeps the whole plan in the picture. */
  isMoved = false;
  private readonly cameras = {
    plan: new OrthographicCamera(-1, 1, 1, -1, 1, 2 * OVERHEAD_M),
    model: new PerspectiveCamera(32),
    eyes: new PerspectiveCamera(62, 1, 0.12, 400),
  };
  private readonly controls: Record<"plan" | "model", OrbitControls>;
  /** The point that it was last made to look at, while it keeps to someone. */
  private kept: Vector3 | null = null;
  private gaze: number | null = null;

  constructor(surface: HTMLElement, onChange: () => void, onPan: () => void) {
    const { plan, model, eyes } = this.cameras;
    plan.position.z = OVERHEAD_M;
    model.up.set(0, 0, 1);
    model.position.copy(SLANT);
    eyes.up.set(0, 0, 1);
    this.controls = {
      plan: Object.assign(new OrbitControls(plan, surface), {
        enableRotate: false,
        mouseButtons: { LEFT: MOUSE.PAN, MIDDLE: MOUSE.PAN, RIGHT: MOUSE.PAN },
        touches: { ONE: TOUCH.PAN, TWO: TOUCH.DOLLY_PAN },
        minZoom: 0.05,
        maxZoom: 300,
      }),
      model: Object.assign(new OrbitControls(model, surface), {
        screenSpacePanning: false,
        maxPolarAngle: 1.48,
        minDistance: 3,
        maxDistance: 20_000,
      }),
    };
    for (const own of Object.values(this.controls)) {
      own.keyPanSpeed = 40;
      own.listenToKeyEvents(surface);
      own.addEventListener("change", () => {
        this.isMoved = true;
        if (this.kept && own === this.hand && own.target.distanceTo(this.kept) > 0.01) onPan();
        onChange();
      });
    }
    this.use("plan");
  }

  get camera(): OrthographicCamera | PerspectiveCamera {
    return this.cameras[this.mode];
  }

  private get hand(): OrbitControls {
    return this.controls[this.mode === "plan" ? "plan" : "model"];
  }

  get pixelsPerM(): number {
    if (this.mode === "plan") return this.cameras.plan.zoom;
    return this.size.y / (2 * this.hand.getDistance() * Math.tan((this.cameras.model.fov * Math.PI) / 360));
  }

  /** Where it has been moved to, the next camera goes on from. */
  use(mode: View["camera"]): void {
    const [target, pixelsPerM, isMoved] = [this.hand.target.clone(), this.pixelsPerM, this.isMoved];
    [this.mode, this.kept, this.gaze] = [mode, null, null];
    for (const [name, own] of Object.entries(this.controls)) own.enabled = name === mode;
    if (isMoved) this.aim(target, pixelsPerM);
  }

  resize(width: number, height: number): void {
    const { plan, model, eyes } = this.cameras;
    this.size.set(width, height);
    Object.assign(plan, { left: -width / 2, right: width / 2, top: height / 2, bottom: -height / 2 });
    model.aspect = eyes.aspect = width / height;
  }

  private aim(target: Vector3, pixelsPerM: number): void {
    const { hand } = this;
    const back = hand.object.position.clone().sub(hand.target);
    if (this.mode === "plan") this.cameras.plan.zoom = Math.min(Math.max(pixelsPerM, hand.minZoom), hand.maxZoom);
    else back.multiplyScalar(this.pixelsPerM / pixelsPerM);
    hand.target.copy(target);
    hand.object.position.addVectors(target, back);
    hand.update();
    this.settle();
  }

  zoom(factor: number): void {
    this.aim(this.hand.target.clone(), factor * this.pixelsPerM);
    this.isMoved = true;
  }

  fit(box: Box3): void {
    const [middle, size] = [box.getCenter(new Vector3()), box.getSize(new Vector3())];
    this.kept = null;
    this.cameras.model.position.addVectors(this.controls.model.target, SLANT);
    this.aim(middle, FILL * Math.min(this.size.x / Math.max(size.x, 4), this.size.y / Math.max(size.y, 4)));
    for (let round = 0; this.mode === "model" && round < 4; round++) {
      const corners = [box.min.x, box.max.x].flatMap((x) =>
        [box.min.y, box.max.y].map((y) => new Vector3(x, y, box.min.z)),
      );
      const reach = Math.max(...corners.map((own) => own.project(this.camera)).flatMap(({ x, y }) => [x, -x, y, -y]));
      if (reach > 0) this.aim(middle, this.pixelsPerM * (0.95 / reach) ** 0.7);
    }
    this.isMoved = false;
  }

  /** With nothing, it lets go. */
  keepTo(at: Vector3 | null): void {
    const least = this.kept ? 0 : FOLLOWING_PIXELS_PER_M[this.mode];
    this.kept = at;
    this.hand.zoomToCursor = at === null;
    if (at) this.aim(at, Math.max(this.pixelsPerM, least));
  }

  /** A gaze darts, so the picture follows it gently. Returns whether it has further to turn. */
  lookFrom(at: Vector3, gaze: number, elapsedS: number): boolean {
    const left = turnBetween(this.gaze ?? gaze, gaze) * Math.exp(-4 * elapsedS);
    this.gaze = gaze - left;
    this.cameras.eyes.position.copy(at);
    this.cameras.eyes.lookAt(at.x + Math.cos(this.gaze), at.y + Math.sin(this.gaze), at.z - 0.16);
    return Math.abs(left) > 0.005;
  }

  /** Brings the camera's matrices up to date. */
  settle(): void {
    // The depth buffer must tell a floor from a mark that lies on it, from any distance.
    const distance = this.controls.model.getDistance();
    Object.assign(this.cameras.model, { near: distance / 8, far: 6 * distance + 200 });
    this.camera.updateProjectionMatrix();
    this.camera.updateMatrixWorld();
  }

  /** In pixels from the top left. Null if it is out of the picture. */
  onScreen(at: Vector3, up_m = 0): Vector2 | null {
    const { x, y, z } = new Vector3(at.x, at.y, at.z + up_m).project(this.camera);
    const isIn = Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) <= 1;
    return isIn ? new Vector2(((1 + x) * this.size.x) / 2, ((1 - y) * this.size.y) / 2) : null;
  }

  dispose(): void {
    for (const own of Object.values(this.controls)) own.dispose();
  }
}
