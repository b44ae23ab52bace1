// The pictures of the guide.

import { SEAT_COLOURS } from "../../board/game";
import { FlatDie } from "../../pieces/Die";
import { MarkedPyramid } from "../../pieces/marks";
import { Key, Lock } from "./Codes";
import { FACES, Face } from "./faces";

const die = (face: string, x: number) => (
  <FlatDie key={x} transform={`translate(${x} 52) scale(1.1)`} fill="#16203a">
    <Face face={face} />
  </FlatDie>
);

export const pictures = {
  lock: () => (
    <>
      <g transform="translate(56 88) scale(1.35)">
        <Lock />
      </g>
      <g transform="translate(150 88) scale(1.2)">
        <MarkedPyramid name="red" size={0} />
        <g transform="translate(14 -22) rotate(24) scale(0.9)">
          <Lock />
        </g>
      </g>
      <g transform="translate(262 84) scale(1.25)">
        <Key colour={SEAT_COLOURS[0] ?? ""} pointsDown={false} />
        <MarkedPyramid name="red" size={1} scale={0.95} />
      </g>
      {["Lock", "Code", "Capped key"].map((name, n) => (
        <text key={name} x={[56, 150, 262][n]} y="105">
          {name}
        </text>
      ))}
    </>
  ),
  faces: () => <>{FACES.map((face, n) => die(face, 32 + 51 * n))}</>,
  wild: () => (
    <>
      {[die("swap", 40), die("swap", 92), die("swap", 228), die("wild", 280)]}
      <text x="160" y="60" font-size="22">
        =
      </text>
    </>
  ),
};
