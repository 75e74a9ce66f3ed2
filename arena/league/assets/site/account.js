// The forms of an author's own page. The token is sent once, and then kept in a cookie that no script can read.
"use strict";

/** @typedef {{ ok: boolean, status: number, json: Record<string, any> }} Reply */

{
  const root = document.body.dataset.top ?? "";
  /** What the last upload said, kept while the page loads again. */
  const OUTCOME = "arena-outcome";

  const input = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

  /**
   * Anything but the arena's own JSON is a failure. A proxy answers with a page of its own when the arena is down.
   * @param {string} path
   * @param {RequestInit} options
   * @returns {Promise<Reply>}
   */
  const ask = async (path, options) => {
    try {
      const reply = await fetch(root + path, { ...options, headers: { "X-Requested-With": "arena", ...options.headers } });
      return { ok: reply.ok, status: reply.status, json: reply.status === 204 ? {} : await reply.json() };
    } catch {
      return { ok: false, status: 0, json: { error: "the arena did not answer; load this page again to see where things stand" } };
    }
  };

  /** @type {(tag: string, text: string) => HTMLElement} */
  const element = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });

  /** @type {(form: Element, mood: string, headline: string, ...more: Node[]) => void} */
  const say = (form, mood, headline, ...more) => {
    const outcome = /** @type {HTMLElement} */ (form.querySelector(".outcome"));
    Object.assign(outcome, { className: `outcome ${mood}`, hidden: false });
    outcome.replaceChildren(element("p", headline), ...more);
  };

  /** @type {(form: Element, reply: Reply) => void} */
  const sayError = (form, { json: { error = "the arena gave no reason" } }) => say(form, "bad", `${error[0].toUpperCase()}${error.slice(1)}.`);

  /** @type {(form: HTMLFormElement) => URLSearchParams} */
  const queryOf = (form) => new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));

  /** @type {(form: Element, reply: Reply) => void} */
  const showVerdict = (form, reply) => {
    const { entered, name, text, reason, check, still_entered: earlier } = reply.json;
    if (entered) {
      sessionStorage.setItem(OUTCOME, text);
      return location.reload();
    }
    if (!reason) return sayError(form, reply);
    const details = document.createElement("details");
    details.append(element("summary", "The whole report"), element("pre", text));
    const headline = `${name} is not entered${earlier ? ` as a new version. Version ${earlier} still plays` : ""}.`;
    say(form, "bad", headline, element("pre", reason), ...(check ? [details] : []));
  };

  /** @type {(selector: string, send: (form: HTMLFormElement) => Promise<void>) => void} */
  const onSubmit = (selector, send) => {
    for (const form of /** @type {NodeListOf<HTMLFormElement>} */ (document.querySelectorAll(selector))) {
      const button = /** @type {HTMLButtonElement} */ (form.querySelector("button"));
      form.addEventListener("submit", async (event) => {
        event.preventDefault();
        button.disabled = true;
        await send(form);
        button.disabled = false;
      });
      button.disabled = false;
    }
  };

  onSubmit("#sign-in", async (form) => {
    const token = input("token").value.trim();
    if (!/^[!-~]+$/.test(token)) return say(form, "bad", "That is not a token. Paste it exactly as the organiser sent it.");
    const reply = await ask("session", { method: "POST", headers: { Authorization: `Bearer ${token}` } });
    return reply.ok ? location.reload() : sayError(form, reply);
  });

  onSubmit("#entry", async (form) => {
    const file = input("file").files?.[0];
    const limit = Number(form.dataset.moduleMb);
    say(form, "", "Uploading and checking. Keep this page open for the answer. It counts from when the file has arrived.");
    // A browser cannot read a file that has changed since it was chosen, so each try starts with choosing it.
    const body = file && file.size <= limit * 2 ** 20 ? await file.arrayBuffer().catch(() => "changed") : "large";
    input("file").value = "";
    if (body === "large") return say(form, "bad", `The file is larger than this league's limit of ${limit} MB.`);
    if (body === "changed") return say(form, "bad", "The file has changed since you chose it. Choose it again.");
    showVerdict(form, await ask(`api/v1/submissions?${new URLSearchParams({ name: input("name").value })}`, { method: "POST", body }));
  });

  onSubmit(".restore", async (form) => {
    say(form, "", "Checking that version. Keep this page open.");
    showVerdict(form, await ask(`api/v1/submissions?${queryOf(form)}`, { method: "POST" }));
  });

  onSubmit("#challenge", async (form) => {
    const reply = await ask(`api/v1/challenges?${queryOf(form)}`, { method: "POST" });
    return reply.ok ? location.assign(`${root}challenges/${reply.json.id}/index.html`) : sayError(form, reply);
  });

  document.getElementById("sign-out")?.addEventListener("click", async (event) => {
    const button = /** @type {HTMLElement} */ (event.currentTarget);
    if ((await ask("session", { method: "DELETE" })).ok) return location.reload();
    button.textContent = "You are still signed in. Try again";
  });

  const [form, outcome] = [document.getElementById("entry"), sessionStorage.getItem(OUTCOME)];
  sessionStorage.removeItem(OUTCOME);
  if (form && outcome) {
    say(form, "good", outcome);
    history.scrollRestoration = "manual";
    form.scrollIntoView({ block: "center" });
  }

  const site = new URL(".", location.href).href;
  for (const code of document.querySelectorAll(".command code")) code.textContent = (code.textContent ?? "").replace("SITE/", () => site);
}
