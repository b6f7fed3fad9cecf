import { useEffect, useRef, useState } from "preact/hooks";

export interface Warning {
  code: string;
  message: string;
}

/** A key's place in a document, such as ["plane", 0, "radius"]. */
export type Place = readonly (string | number)[];

/** The server's reason for not answering. */
export class Refusal extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly at: Place = [],
  ) {
    super(message);
  }
}

export const asRefusal = (error: unknown) =>
  error instanceof Refusal ? error : new Refusal("internal", String(error));

const offline = () => new Refusal("offline", "the station does not answer: check that it is still running");

function refusalIn(text: string) {
  const { error } = JSON.parse(text) as { error: Warning & { at?: Place } };
  return new Refusal(error.code, error.message, error.at);
}

async function request(method: string, path: string, body?: unknown) {
  const response = await fetch(path, { method, body: JSON.stringify(body) }).catch(() => {
    throw offline();
  });
  if (!response.ok) throw refusalIn(await response.text());
  return response;
}

export const get = async <T>(path: string) => (await (await request("GET", path)).json()) as T;
export const post = async <T>(path: string, body: unknown = {}) =>
  (await (await request("POST", path, body)).json()) as T;
export const put = async <T>(path: string, body: unknown) => (await (await request("PUT", path, body)).json()) as T;

export function upload<T>(path: string, file: Blob, onProgress?: (share: number) => void) {
  return new Promise<T>((resolve, reject) => {
    const call = new XMLHttpRequest();
    call.open("POST", path);
    call.setRequestHeader("Content-Type", "application/octet-stream");
    call.upload.onprogress = (event) => onProgress?.(event.loaded / event.total);
    call.onload = () =>
      call.status === 200 ? resolve(JSON.parse(call.responseText) as T) : reject(refusalIn(call.responseText));
    call.onerror = () =>
      reject(
        new Refusal(
          "offline",
          "the upload broke off: the file may be over 4 GB, the disk full, or the station stopped",
        ),
      );
    call.send(file);
  });
}

export function saveFile(content: Blob, name: string) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** With a `body`, the file is asked for by POST. */
export const download = async (path: string, name: string, body?: unknown) =>
  saveFile(await (await request(body ? "POST" : "GET", path, body)).blob(), name);

export interface Loaded<T> {
  value?: T;
  refusal?: Refusal;
  /** If so, `value` and `refusal` are those of earlier inputs. */
  busy: boolean;
}

/** The result of `load`, asked for again whenever `inputs` change. */
export function useLoad<T>(load: () => Promise<T>, inputs: unknown[]): Loaded<T> {
  const key = JSON.stringify(inputs);
  const [last, setLast] = useState<{ key?: string; value?: T; refusal?: Refusal }>({});
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setLast({ key, value }),
      (error) => wanted && setLast({ key, refusal: asRefusal(error) }),
    );
    return () => (wanted = false);
  }, [key]);
  return { ...last, busy: last.key !== key };
}

function useIsHidden() {
  const [isHidden, setHidden] = useState(document.hidden);
  useEffect(() => {
    const follow = () => setHidden(document.hidden);
    document.addEventListener("visibilitychange", follow);
    return () => document.removeEventListener("visibilitychange", follow);
  }, []);
  return isHidden;
}

/**
 * Calls `onEvent` with each event of a stream, and says whether the stream is connected. A browser allows six
 * connections over all its tabs, so a hidden tab should keep only a stream that it cannot do without.
 */
export function useEvents<T>(path: string, onEvent: (event: T) => void, when: "always" | "while-visible" = "always") {
  const isPaused = useIsHidden() && when === "while-visible";
  const [connected, setConnected] = useState(false);
  const latest = useRef(onEvent);
  latest.current = onEvent;
  useEffect(() => {
    if (isPaused) return;
    let source: EventSource;
    let retry: number | undefined;
    const connect = () => {
      source = new EventSource(path);
      source.onopen = () => setConnected(true);
      source.onmessage = (message: MessageEvent<string>) => latest.current(JSON.parse(message.data) as T);
      source.onerror = () => {
        source.close();
        setConnected(false);
        retry = window.setTimeout(connect, 1000);
      };
    };
    connect();
    return () => {
      clearTimeout(retry);
      source.close();
    };
  }, [path, isPaused]);
  return connected && !isPaused;
}
