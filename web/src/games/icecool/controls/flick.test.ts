import { beforeAll, expect, test, vi } from "vitest";
import { type Angle, Camera, eyeToSee, OVERHEAD } from "../scene/camera";
import { above, type Point } from "../scene/geometry";
import { aimOfPull, FULL, nudged, pullFor, SLACK_PX } from "./flick";

const SIZE = { width: 800, height: 600 };
const FRAME = { x: 0, y: 0 };
const PENGUIN: Point = [270, 13.5, 270];
const CORNERS = [above([0, 0]), above([540, 0]), above([0, 540]), above([540, 540])];
const cameraAt = (angle: Angle) => new Camera(eyeToSee(CORNERS, angle, SIZE), angle, SIZE);

beforeAll(() => {
  vi.stubGlobal("innerWidth", SIZE.width);
  vi.stubGlobal("innerHeight", SIZE.height);
});

function pulled(east: number, south: number, frame = FRAME) {
  const camera = cameraAt(OVERHEAD);
  const { x, y } = camera.project(PENGUIN);
  return aimOfPull(camera, PENGUIN, { x: x + east, y: y + south }, frame);
}

test("a pull aims the other way, and a short one is no flick", () => {
  expect(pulled(-100, 0)?.direction).toBeCloseTo(90);
  expect(pulled(0, -100)?.direction).toBeCloseTo(180);
  expect(pulled(SLACK_PX - 1, 0)).toBeNull();
});

test("full power takes a shorter pull beside the edge of the screen", () => {
  expect(pulled(-60, 0)?.power).toBeLessThan(FULL / 2);
  expect(pulled(-60, 0, { x: -340, y: 0 })?.power).toBe(FULL);
});

test.each([OVERHEAD, { yaw: 18, pitch: 54 }, { yaw: -130, pitch: 28 }])(
  "from %o, the ring of an advised flick lies where an unaided pull gives that flick",
  (angle) => {
    const camera = cameraAt(angle);
    for (const aim of [1, 37, FULL].map((power) => ({ direction: 41.5 + 3 * power, power }))) {
      const found = aimOfPull(camera, PENGUIN, pullFor(camera, PENGUIN, aim, FRAME), FRAME);
      expect(found?.power).toBe(aim.power);
      expect(found?.direction).toBeCloseTo(aim.direction, 1);
    }
  },
);

test("arrow keys turn past north, and keep the power in range", () => {
  expect(nudged({ direction: 2, power: 3 }, { x: -1, y: -1 }, 5)).toEqual({
    direction: 357,
    power: 1,
  });
});
