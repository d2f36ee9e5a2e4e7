// The smoke in one room.

import { type BufferGeometry, Mesh, ShaderMaterial, Vector2 } from "three";
import type { Area, Thing } from "../generated/protocol";
import { type Cue, wallHeight } from "./cue";
import { prism } from "./scenery";

const SAMPLES = 16;
/** From above, it covers furniture, and people and doors stand out of it. */
export const PLAN_SMOKE_M = 0.76;

const vertexShader = /* glsl */ `
varying vec3 at;
void main() {
  at = position;
  gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
}`;

const fragmentShader = /* glsl */ `
uniform vec2 start, way;
uniform float smoke[${SAMPLES}], time, densest;
varying vec3 at;

float billow(vec2 p) {
  p += 0.6 * sin(1.3 * p.yx + vec2(0.31, -0.23) * time);
  p += 0.35 * sin(2.9 * p.yx - vec2(0.43, 0.37) * time);
  return 0.5 + 0.5 * sin(1.7 * p.x + at.z) * sin(1.9 * p.y);
}

void main() {
  float along = clamp(dot(at.xy - start, way) / dot(way, way), 0.0, 0.999) * ${SAMPLES - 1}.0;
  float here = mix(smoke[int(along)], smoke[int(along) + 1], fract(along)), puff = billow(at.xy);
  float density = 1.0 - exp(-1.3 * sqrt(here) * (0.75 + 0.5 * puff));
  gl_FragColor = vec4(vec3(0.2, 0.2, 0.22) + 0.16 * puff * density, densest * density);
}`;

/** At a share of the way along a room. The figures of a long one are those of the middles of its bays. */
export function smokeAt({ smoke, smoke_along }: Thing, share: number): number {
  const bays = smoke_along?.smoke ?? [smoke];
  const at = Math.min(Math.max(share * bays.length - 0.5, 0), bays.length - 1);
  const [near = 0, far = near] = bays.slice(Math.floor(at));
  return near + (far - near) * (at % 1);
}

export class Smoke extends Mesh<BufferGeometry, ShaderMaterial> {
  private readonly inputs = {
    start: { value: new Vector2() },
    way: { value: new Vector2() },
    smoke: { value: new Float32Array(SAMPLES) },
    time: { value: 0 },
    densest: { value: 0 },
  };

  constructor(area: Area, z: number) {
    super(prism(area.rings, 0, 1));
    const uniforms = this.inputs;
    this.material = new ShaderMaterial({
      vertexShader,
      fragmentShader,
      uniforms,
      transparent: true,
      depthWrite: false,
    });
    this.position.z = z + 0.03;
    this.renderOrder = 2;
  }

  show({ view, timeS }: Cue, room: Thing | undefined): void {
    this.visible = Boolean(room?.smoke);
    if (!room) return;
    const { start, way, smoke, time, densest } = this.inputs;
    const [from, to] = room.smoke_along?.line ?? [[0, 0] as const, [1, 0] as const];
    way.value.fromArray(to).sub(start.value.fromArray(from));
    smoke.value = smoke.value.map((_, index) => smokeAt(room, index / (SAMPLES - 1)));
    time.value = timeS % 3600;
    // The trainer must still see who is in it.
    densest.value = view.camera === "eyes" ? 1 : 0.72;
    this.scale.z = view.camera === "plan" ? PLAN_SMOKE_M : wallHeight(view) - 0.06;
  }
}
