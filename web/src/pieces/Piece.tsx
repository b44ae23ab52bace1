import "./pieces.css";
import type { ComponentChildren, Ref } from "preact";

export interface Spot {
  x: number;
  y: number;
  scale: number;
  /** Higher layers are in front. */
  layer: number;
}

export const transformTo = ({ x, y, scale }: Omit<Spot, "layer">) =>
  `translate(${x}px, ${y}px) scale(${scale})`;

interface Props {
  spot: Spot;
  class?: string;
  nodeRef?: Ref<HTMLDivElement>;
  children: ComponentChildren;
}

/** SVG art that stands on a spot. It keeps its node, so a new spot makes it glide there. */
export function Piece({ spot, class: extra = "", nodeRef, children }: Props) {
  return (
    <div
      ref={nodeRef}
      class={`piece ${extra}`}
      style={{ transform: transformTo(spot), zIndex: spot.layer }}
    >
      <svg width="1" height="1" aria-hidden="true">
        {children}
      </svg>
    </div>
  );
}
