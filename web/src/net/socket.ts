// A socket that comes back by itself, and notices when it has died in silence, as a phone's does.

const RETRY_MS = 1000;
const PING_EVERY_MS = 15_000;
const PATIENCE_MS = 8000;

interface Listener {
  onOpen(): void;
  onMessage(message: unknown): void;
  onLoss(): void;
}

export function keepSocket(address: string, { onOpen, onMessage, onLoss }: Listener) {
  let socket: WebSocket;
  let retry: number | undefined;
  let deadline: number | undefined;

  function send(message: object) {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  }

  function stopWaiting() {
    clearTimeout(deadline);
    deadline = undefined;
  }

  function connect() {
    retry = undefined;
    socket = new WebSocket(address);
    socket.onopen = onOpen;
    socket.onclose = lose;
    socket.onmessage = ({ data }) => {
      stopWaiting();
      onMessage(JSON.parse(data));
    };
    deadline = setTimeout(lose, PATIENCE_MS);
  }

  function hangUp() {
    stopWaiting();
    clearTimeout(retry);
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
  }

  function lose() {
    hangUp();
    onLoss();
    retry = setTimeout(connect, RETRY_MS);
  }

  function ping() {
    if (retry !== undefined || deadline !== undefined) return;
    send({ type: "ping" });
    deadline = setTimeout(lose, PATIENCE_MS);
  }

  function close() {
    hangUp();
    clearInterval(heartbeat);
    removeEventListener("visibilitychange", ping);
  }

  connect();
  const heartbeat = setInterval(ping, PING_EVERY_MS);
  addEventListener("visibilitychange", ping);
  return { send, close };
}
