// The one material of all that is built of shapes. Limbs are bent here, so a crowd costs the script little.

import { ShaderMaterial, UniformsLib, UniformsUtils } from "three";

const vertexShader = /* glsl */ `
attribute vec3 paint;
attribute vec3 role;  // dye, limb, unlit
attribute vec4 place; // x, y, z, yaw
attribute vec4 size;  // x, y, z, faded
attribute vec4 tint;  // r, g, b, complexion
attribute vec4 pose;  // stride, sitting, reach, gaze
attribute vec2 poise; // lean, lying
varying vec3 shade;
#include <fog_pars_vertex>

const float RIGHT = 1.5708;
vec3 at, facing;

mat2 turn(float angle) {
  return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}

// What hangs below the joint swings forwards.
void bend(float joint, float angle) {
  at.xz = turn(angle) * vec2(at.x, at.z - joint) + vec2(0.0, joint);
  facing.xz = turn(angle) * facing.xz;
}

void spin(float angle) {
  at.xy = turn(angle) * at.xy;
  facing.xy = turn(angle) * facing.xy;
}

void articulate(float limb) {
  float swing = mod(limb, 2.0) > 0.5 ? pose.x : -pose.x;
  if (limb > 6.5) bend(0.48, min(swing, 0.0) - RIGHT * pose.y);
  if (limb > 4.5) bend(0.9, swing + RIGHT * pose.y);
  else {
    if (limb > 2.5) bend(1.4, pose.z > 0.0 ? pose.z : -swing);
    else if (limb > 1.5) spin(pose.w);
    bend(0.9, -poise.x);
  }
  at.z -= 0.38 * pose.y;
  bend(0.0, RIGHT * poise.y);
  at += vec3(0.87, 0.0, 0.14) * poise.y;
}

void main() {
  at = position;
  facing = normal;
  if (role.y > 0.5) articulate(role.y);
  at *= size.xyz;
  facing = normalize(facing / size.xyz);
  spin(place.w);

  vec3 skin = mix(vec3(0.96, 0.8, 0.68), vec3(0.42, 0.27, 0.18), tint.w);
  vec3 hair = mix(vec3(0.13, 0.1, 0.09), vec3(0.6, 0.42, 0.22), fract(tint.w * 7.0) * (1.0 - tint.w));
  shade = paint * (role.x > 2.5 ? hair : role.x > 1.5 ? skin : role.x > 0.5 ? tint.rgb : vec3(1.0));
  shade *= mix(0.84 + 0.2 * dot(facing, vec3(-0.28, -0.55, 0.79)), 1.0, role.z);
  shade = mix(shade, vec3(0.8, 0.82, 0.85), 0.6 * size.w);

  vec4 mvPosition = modelViewMatrix * vec4(at + place.xyz, 1.0);
  gl_Position = projectionMatrix * mvPosition;
  #include <fog_vertex>
}`;

const fragmentShader = /* glsl */ `
varying vec3 shade;
#include <fog_pars_fragment>

void main() {
  gl_FragColor = vec4(shade, 1.0);
  #include <fog_fragment>
}`;

export const MATERIAL = new ShaderMaterial({
  vertexShader,
  fragmentShader,
  fog: true,
  uniforms: UniformsUtils.clone(UniformsLib.fog),
});
