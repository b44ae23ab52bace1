import { scatter } from "../../board/World";
import { range } from "../../ui/words";

const PIECES = 44;

export function Confetti() {
  return (
    <div class="confetti" aria-hidden="true">
      {range(PIECES).map((n) => (
        <i
          key={n}
          style={{
            left: `${100 * scatter(n + 1)}%`,
            background: `hsl(${(n * 67) % 360} 90% 62%)`,
            "--wait": `${0.9 * scatter(n + 50)}s`,
            "--drift": `${240 * scatter(n + 99) - 120}px`,
            "--seconds": `${1.8 + 1.2 * scatter(n + 7)}s`,
          }}
        />
      ))}
    </div>
  );
}
