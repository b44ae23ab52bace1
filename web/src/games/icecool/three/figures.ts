// The penguins and the fish, in millimetres. Each faces north, which is -z.

import { ConeGeometry, CylinderGeometry, LatheGeometry, TorusGeometry, Vector2 } from "three";
import { range } from "../../../ui/words";
import { BASE_RADIUS_MM } from "../scene/geometry";
import { ellipsoid, merged, onBothSides, painted } from "./parts";

const HEAD_RADIUS_MM = 8.5;
/** From the centre of the base, which is a penguin's origin. */
const HEAD_HEIGHT_MM = 14;
const [WHITE, INK, BEAK, GOLD] = ["#ffffff", "#14233f", "#ffae1a", "#ffd23d"];

/** The base and the head, joined by their common tangent. */
function body() {
  const tangent = Math.asin((BASE_RADIUS_MM - HEAD_RADIUS_MM) / HEAD_HEIGHT_MM);
  const arc = (radius: number, height: number, from: number, to: number) =>
    range(11).map((step) => {
      const angle = from + ((to - from) * step) / 10;
      return new Vector2(radius * Math.cos(angle), height + radius * Math.sin(angle));
    });
  const base = arc(BASE_RADIUS_MM, 0, -Math.PI / 2, tangent);
  const head = arc(HEAD_RADIUS_MM, HEAD_HEIGHT_MM, tangent, Math.PI / 2);
  return new LatheGeometry([...base, ...head], 28);
}

export const penguinGeometry = (colour: string) =>
  merged([
    painted(body(), colour),
    ellipsoid(WHITE, [10, 10.4, 9], [0, -0.4, -5.4]),
    painted(new ConeGeometry(2.7, 6.5, 10).rotateX(-Math.PI / 2).translate(0, 13.2, -11), BEAK),
    ellipsoid(colour, [3.5, 1.8, 5], [0, -5, 12.5]),
    ...onBothSides((side) => [
      ellipsoid(WHITE, [3.7, 4.4, 3], [3.1 * side, 16, -5.8]),
      ellipsoid(INK, [1.7, 2.1, 1.2], [3.1 * side, 16.8, -8.1]),
      ellipsoid(WHITE, [0.6, 0.6, 0.5], [3.1 * side + 0.5, 17.7, -9]),
      ellipsoid(colour, [2, 7.5, 4.2], [13.6 * side, 1.5, 0], 0.55 * side),
      ellipsoid(BEAK, [3.6, 1.5, 5], [5 * side, -10, -8.5]),
    ]),
  ]);

/** A Runner's scarf and tuft. */
export const scarfGeometry = (colour: string) =>
  merged([
    painted(new TorusGeometry(10, 1.7, 8, 24).rotateX(Math.PI / 2).translate(0, 9.2, 0), WHITE),
    ellipsoid(WHITE, [2.2, 4.5, 1.2], [5, 5.5, 11], 0.3),
    ...[-1, 0, 1].map((lock) => ellipsoid(colour, [1, 3, 1], [1.6 * lock, 23.6, 0], -0.5 * lock)),
  ]);

/** The Catcher's peaked cap, pushed back so that the eyes show from above. */
export const capGeometry = () =>
  merged([
    painted(new CylinderGeometry(9.4, 7, 5, 20).translate(0, 9, 0), INK),
    painted(new CylinderGeometry(7.7, 7.2, 1.6, 20).translate(0, 7, 0), GOLD),
    ellipsoid(INK, [6, 0.7, 4.4], [0, 6.4, -5.6]),
    ...range(5).map((point) =>
      painted(new ConeGeometry(2.1, 6.4, 4).translate(0, 3.2, 0), GOLD)
        .rotateX(-Math.PI / 2)
        .scale(1, 0.4, 1)
        .rotateY((point * 2 * Math.PI) / 5)
        .translate(0, 11.6, 0),
    ),
  ])
    .rotateX(0.3)
    .translate(0, HEAD_HEIGHT_MM, 0);

/** It lies on its side, which is how it is best seen from above. */
export const fishGeometry = (colour: string) =>
  merged([
    ellipsoid(colour, [7.6, 4, 12.5], [0, 0, -4]),
    // A white edge, so that it shows on any floor.
    ellipsoid(WHITE, [9.4, 1.4, 14.3], [0, -1, -4]),
    ellipsoid(WHITE, [8.5, 1, 6.5], [0, -1.4, 12]),
    ellipsoid(WHITE, [2.4, 2, 2.4], [0.8, 2.2, -10.5]),
    ellipsoid(INK, [1.3, 1, 1.3], [0.8, 3.7, -10.8]),
    ellipsoid(WHITE, [5.6, 3.2, 1], [0, 1.2, -4.5]),
    ellipsoid(WHITE, [5, 3, 0.9], [0, 1, 0]),
    ...onBothSides((side) => [
      ellipsoid(colour, [3, 1.5, 6], [0, 0, 5])
        .rotateY(0.65 * side)
        .translate(0, 0, 7),
    ]),
  ]);
