import { useEffect, useState } from "preact/hooks";

const QUIET_ZONE = 4; // modules of white round it

export function QrCode({ text }: { text: string }) {
  const [rows, setRows] = useState<boolean[][]>([]);
  useEffect(() => {
    import("uqr").then(({ encode }) => setRows(encode(text, { border: QUIET_ZONE }).data));
  }, [text]);
  const modules = rows.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const side = rows.length || 1;
  return (
    <svg class="qr" viewBox={`0 0 ${side} ${side}`} role="img" aria-label="The link as a QR code">
      <path d={modules.join("")} />
    </svg>
  );
}
