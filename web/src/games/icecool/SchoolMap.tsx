import { SeatShape } from "../../pieces/marks";
import type { IceCoolPlan } from "../../wire";
import { boundsOf, shrunk } from "./scene/geometry";
import { type Scene, snapshotOf } from "./scene/snapshot";
import { FISH_PATH } from "./shapes";

const MARGIN_MM = 30;

/** The whole school, small, for while the camera is near one penguin. */
export function SchoolMap({
  plan,
  scene,
  colours,
}: {
  plan: IceCoolPlan;
  scene: Scene;
  colours: string[];
}) {
  const { x0, y0, x1, y1 } = shrunk(boundsOf(plan), -MARGIN_MM);
  const { penguins, fish } = snapshotOf(plan, scene);
  return (
    <svg viewBox={`${x0} ${y0} ${x1 - x0} ${y1 - y0}`} aria-hidden="true">
      {plan.rooms.map((room) => (
        <rect
          key={room.name}
          x={room.x0}
          y={room.y0}
          width={room.x1 - room.x0}
          height={room.y1 - room.y0}
        />
      ))}
      {plan.doors.map(({ x, y, width }) => (
        <circle key={`${x} ${y}`} cx={x} cy={y} r={width / 2} />
      ))}
      {fish.map(({ key, seat, at: [x, , z] }) => (
        <path
          key={key}
          d={FISH_PATH}
          transform={`translate(${x - 36} ${z - 36}) scale(3)`}
          fill={colours[seat]}
        />
      ))}
      {penguins.map(({ seat, at: [x, , z] }) => (
        <SeatShape
          key={seat}
          seat={seat}
          colour={colours[seat]}
          transform={`translate(${x} ${z}) scale(3.4)`}
        />
      ))}
    </svg>
  );
}
