import { useEffect, useState } from "preact/hooks";
import { asRefusal } from "../api";
import { Icon } from "./Icon";
import { Notice, sentence, type Tone } from "./Notice";

interface Toast {
  tone: Tone;
  text: string;
  undo?: () => unknown;
}

let show: (toast?: Toast) => void = () => undefined;

/** Says what was done, and offers to undo it. */
export const showDone = (text: string, undo?: () => unknown) => show({ tone: "info", text, undo });

export const showError = (error: unknown) => show({ tone: "bad", text: sentence(asRefusal(error).message) });

export function Toasts() {
  const [toast, setToast] = useState<Toast>();
  show = setToast;
  useEffect(() => {
    const close = () => setToast(undefined);
    if (toast?.tone !== "info") {
      // An error stays until it is closed, or its page is left.
      addEventListener("hashchange", close);
      return () => removeEventListener("hashchange", close);
    }
    const timer = setTimeout(close, 12_000);
    return () => clearTimeout(timer);
  }, [toast]);
  if (!toast) return null;
  const undo = () => {
    setToast(undefined);
    Promise.resolve().then(toast.undo).catch(showError);
  };
  const actions = (
    <>
      {toast.undo && <button onClick={undo}>Undo</button>}
      <button class="quiet icon-only" aria-label="Close" onClick={() => setToast(undefined)}>
        <Icon name="close" />
      </button>
    </>
  );
  return (
    <div class="toasts">
      <Notice tone={toast.tone} action={actions}>
        {toast.text}
      </Notice>
    </div>
  );
}
