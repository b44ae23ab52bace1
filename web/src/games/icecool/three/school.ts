// The floor, the walls of ice blocks, and the floe on which they stand.

import {
  BoxGeometry,
  CanvasTexture,
  Group,
  Mesh,
  MeshLambertMaterial,
  PlaneGeometry,
  SRGBColorSpace,
  type Vector3,
} from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import type { IceCoolDoor, IceCoolPlan } from "../../../wire";
import { DOOR_COLOUR, drawFloors } from "../scene/floors";
import { above, boundsOf, centreOf } from "../scene/geometry";
import { merged, painted } from "./parts";
import { seeThroughBefore } from "./seeThrough";

const FLOE_RIM_MM = 16;
const FLOE_DEPTH_MM = 22;
const WALL_TRANSPARENCY = 0.82;
const POST_MM = 3.5;
const SNOW_MM = 2.5;
/** Trim stands this proud of its wall, or the two would flicker. */
const PROUD_MM = 0.8;

export function buildSchool(plan: IceCoolPlan, penguins: Vector3[]): Group {
  const bounds = boundsOf(plan);
  const [width, depth] = [bounds.x1 - bounds.x0, bounds.y1 - bounds.y0];

  const map = new CanvasTexture(drawFloors(plan));
  map.colorSpace = SRGBColorSpace;
  map.anisotropy = 4;
  const floor = new Mesh(
    new PlaneGeometry(width, depth).rotateX(-Math.PI / 2),
    new MeshLambertMaterial({ map, alphaTest: 0.5 }),
  );
  floor.position.set(...above(centreOf(bounds)));
  floor.receiveShadow = true;

  const floe = new Mesh(
    new RoundedBoxGeometry(width + 2 * FLOE_RIM_MM, FLOE_DEPTH_MM, depth + 2 * FLOE_RIM_MM, 3, 9),
    new MeshLambertMaterial({ color: "#d9eeff" }),
  );
  floe.position.set(...above(centreOf(bounds), -FLOE_DEPTH_MM / 2 - PROUD_MM));
  // Drawn after the floor, so that the part which the floor hides costs nothing.
  floe.renderOrder = 1;

  const parts = [...plan.boxes.flatMap(wallOf), ...plan.doors.flatMap((d) => postsOf(d, plan))];
  const ice = new MeshLambertMaterial({ vertexColors: true });
  const walls = new Mesh(
    merged(parts),
    seeThroughBefore(penguins, ice, WALL_TRANSPARENCY, ICE_BLOCKS),
  );
  // Drawn last, so that a fish too shows through the glass.
  walls.renderOrder = 2;
  walls.castShadow = true;
  return new Group().add(floor, floe, walls);
}

function wallOf([x0 = 0, y0 = 0, bottom = 0, x1 = 0, y1 = 0, top = 0]: number[]) {
  const slab = (colour: string, from: number, to: number, proud: number) => {
    const shape = new BoxGeometry(x1 - x0 + 2 * proud, to - from, y1 - y0 + 2 * proud);
    return painted(shape.translate((x0 + x1) / 2, (from + to) / 2, (y0 + y1) / 2), colour);
  };
  if (bottom > 0) return [slab(DOOR_COLOUR, bottom, top + 2 * PROUD_MM, 2 * PROUD_MM)];
  return [slab("#a5d8fa", 0, top, 0), slab("#ffffff", top - SNOW_MM, top + PROUD_MM, PROUD_MM)];
}

function postsOf({ x, y, width, runs_east }: IceCoolDoor, { boxes, wall_height }: IceCoolPlan) {
  const [x0 = 0, y0 = 0, , x1 = 0, y1 = 0] = boxes[0] ?? [];
  const thickness = Math.min(x1 - x0, y1 - y0) + 4 * PROUD_MM;
  const height = wall_height + 2 * PROUD_MM;
  return [-1, 1].map((side) => {
    const post = new BoxGeometry(POST_MM, height, thickness)
      .translate((side * (width + POST_MM - PROUD_MM)) / 2, height / 2, 0)
      .rotateY(runs_east ? 0 : Math.PI / 2);
    return painted(post.translate(x, 0, y), DOOR_COLOUR);
  });
}

/** Whatever is blue is laid in blocks of 30 by 14 mm, and all glows a little. */
const ICE_BLOCKS = /* glsl */ `
  bool isIce = diffuseColor.b > diffuseColor.r + 0.1;
  if (isIce) {
    float row = floor(vPlace.y / 14.0);
    vec2 block = vec2((vPlace.x + vPlace.z) / 30.0 + 0.5 * row, vPlace.y / 14.0);
    vec2 toJoint = (0.5 - abs(fract(block) - 0.5)) * vec2(30.0, 14.0);
    float joint = 1.0 - smoothstep(0.2, 1.1, min(toJoint.x, toJoint.y));
    float tint = fract(sin(floor(block.x) * 12.9 + row * 78.2) * 437.5);
    diffuseColor.rgb = mix(diffuseColor.rgb, vec3(1.0), 0.55 * joint + 0.22 * tint);
  }
  totalEmissiveRadiance += 0.2 * diffuseColor.rgb;
`;
