// The school in 3D. This folder alone imports three.js, and is loaded when it is first needed.

import {
  DirectionalLight,
  HemisphereLight,
  Mesh,
  PerspectiveCamera,
  Scene,
  Vector2,
  WebGLRenderer,
} from "three";
import type { IceCoolPlan } from "../../../wire";
import { type Camera, FIELD_OF_VIEW_DEGREES } from "../scene/camera";
import { above, boundsOf, centreOf, DEGREE } from "../scene/geometry";
import type { RendererFactory } from "../scene/snapshot";
import { Pieces } from "./pieces";
import { buildSchool } from "./school";

const MOST_PIXEL_RATIO = 2;
const SHADOW_MAP_PX = 1024;
const [NEAREST_MM, FARTHEST_MM] = [100, 20_000];

export const createThreeRenderer: RendererFactory = (canvas, plan, colours) => {
  const webgl = new WebGLRenderer({ canvas, antialias: true, alpha: true });
  webgl.shadowMap.enabled = true;
  const perspective = new PerspectiveCamera(FIELD_OF_VIEW_DEGREES, 1, NEAREST_MM, FARTHEST_MM);
  const pieces = new Pieces(plan, colours);
  const sun = sunOver(plan);
  const sky = new HemisphereLight("#f4f9ff", "#c3d3ee", 2.05);
  const scene = new Scene().add(buildSchool(plan, pieces.centres), pieces, sky, sun, sun.target);
  return {
    render(snapshot, camera) {
      pieces.pose(snapshot);
      fit(webgl, camera);
      aim(perspective, camera);
      webgl.render(scene, perspective);
    },
    dispose() {
      scene.traverse((thing) => {
        if (!(thing instanceof Mesh)) return;
        thing.geometry.dispose();
        thing.material.map?.dispose();
        thing.material.dispose();
      });
      webgl.dispose();
      webgl.forceContextLoss();
    },
  };
};

function sunOver(plan: IceCoolPlan): DirectionalLight {
  const bounds = boundsOf(plan);
  const reach = 0.58 * Math.hypot(bounds.x1 - bounds.x0, bounds.y1 - bounds.y0);
  const [x, , z] = above(centreOf(bounds));
  const sun = new DirectionalLight("#fff4e0", 1.45);
  sun.position.set(x - 0.85 * reach, 2 * reach, z + 0.7 * reach);
  sun.target.position.set(x, 0, z);
  sun.castShadow = true;
  sun.shadow.mapSize.setScalar(SHADOW_MAP_PX);
  sun.shadow.radius = 2;
  const view = { left: -reach, right: reach, top: reach, bottom: -reach, far: 4 * reach };
  Object.assign(sun.shadow.camera, view);
  return sun;
}

function fit(webgl: WebGLRenderer, { size: { width, height } }: Camera) {
  if (webgl.getSize(new Vector2()).equals(new Vector2(width, height))) return;
  webgl.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, MOST_PIXEL_RATIO));
}

function aim(perspective: PerspectiveCamera, { eye, angle, size }: Camera) {
  perspective.position.set(...eye);
  perspective.rotation.set(-angle.pitch * DEGREE, angle.yaw * DEGREE, 0, "YXZ");
  perspective.aspect = size.width / size.height;
  perspective.updateProjectionMatrix();
}
