import { FlatDie } from "../../pieces/Die";
import { plastic } from "../../pieces/marks";
import { Pyramid } from "../../pieces/Pyramid";
import { range } from "../../ui/words";
import { Lock } from "./Codes";
import { Face } from "./faces";

export function Cover() {
  return (
    <>
      <radialGradient id="blackice-glow" cy="0.75" r="0.8">
        <stop stop-color="#9ff7ee" />
        <stop offset="0.55" stop-color="#1898a8" />
        <stop offset="1" stop-color="#0a3550" />
      </radialGradient>
      <rect width="320" height="180" fill="url(#blackice-glow)" />
      {range(13).map((line) => (
        <path
          key={line}
          d={`M${160 + (line - 6) * 26} 118L${160 + (line - 6) * 70} 180`}
          stroke="#fff5"
        />
      ))}
      <path d="M0 118h320M0 130h320M0 149h320" stroke="#fff5" />
      <g transform="translate(72 158) scale(1.8)">
        <Lock />
      </g>
      <g transform="translate(248 158) scale(1.8)">
        <Lock />
      </g>
      <Pyramid colour={plastic("red")} size={0} x={160} y={160} scale={1.9} />
      <g transform="translate(164 100) rotate(14) scale(1.8)">
        <Lock />
      </g>
      <FlatDie transform="translate(36 38) rotate(-14)" fill="#16203a">
        <Face face="peek" />
      </FlatDie>
      <FlatDie transform="translate(284 40) rotate(12)" fill="#16203a">
        <Face face="wild" />
      </FlatDie>
    </>
  );
}
