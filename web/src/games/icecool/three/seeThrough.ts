// Nothing may hide a penguin, so what stands in front of one turns to glass.

import type { Material, Vector3 } from "three";

const sightLines = (transparency: number) => /* glsl */ `
  vec3 sight = normalize(vPlace - cameraPosition);
  for (int seat = 0; seat < PENGUINS; seat++) {
    vec3 onward = penguins[seat] - vPlace;
    float behind = dot(onward, sight);
    float aside = length(onward - behind * sight);
    float glass = smoothstep(-4.0, 4.0, behind) * (1.0 - smoothstep(17.0, 28.0, aside));
    diffuseColor.a = min(diffuseColor.a, 1.0 - ${transparency.toFixed(2)} * glass);
  }
`;

/** `penguins` may be moved afterwards. `pattern` is GLSL that colours the point `vPlace`. */
export function seeThroughBefore<M extends Material>(
  penguins: Vector3[],
  material: M,
  transparency: number,
  pattern = "",
): M {
  const colouring = `#include <color_fragment>\n${pattern}${sightLines(transparency)}`;
  material.transparent = true;
  material.customProgramCacheKey = () => colouring;
  material.onBeforeCompile = (shader) => {
    shader.uniforms.penguins = { value: penguins };
    shader.vertexShader = `varying vec3 vPlace;\n${shader.vertexShader}`.replace(
      "#include <begin_vertex>",
      "#include <begin_vertex>\nvPlace = (modelMatrix * vec4(position, 1.0)).xyz;",
    );
    shader.fragmentShader = `#define PENGUINS ${penguins.length}
      varying vec3 vPlace;
      uniform vec3 penguins[PENGUINS];
      ${shader.fragmentShader.replace("#include <color_fragment>", colouring)}`;
  };
  return material;
}
