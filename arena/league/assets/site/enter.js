// The entry form, and an author's own logs. The token goes only in a header, and is never stored.
"use strict";

/** @typedef {{ id: number, name: string, status: string, version: number, nights: number[] }} OwnBot */

{
  const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const [token, name, file] = ["token", "name", "module"].map((id) => /** @type {HTMLInputElement} */ (byId(id)));
  const form = byId("entry");
  const submit = /** @type {HTMLButtonElement} */ (form.querySelector("button"));

  /**
   * Asks for a reply in words.
   * @param {string} path
   * @param {RequestInit} [options]
   * @returns {Promise<{ ok: boolean, text: string }>}
   */
  const ask = async (path, options = {}) => {
    const secret = token.value.trim();
    if (!/^[!-~]+$/.test(secret)) return { ok: false, text: "That is not a token. Paste it exactly as the organiser sent it." };
    try {
      const reply = await fetch(`api/v1/${path}`, { ...options, headers: { Authorization: `Bearer ${secret}`, Accept: "text/plain" } });
      return { ok: reply.ok, text: await reply.text() };
    } catch {
      return { ok: false, text: "The site could not be reached, or the file has changed since you chose it. Try again." };
    }
  };

  /** @type {(id: string, text: string, mood?: string) => void} */
  const say = (id, text, mood = "") => {
    Object.assign(byId(id), { textContent: text, className: mood, hidden: false });
  };

  /** @type {(tag: string, text: string, className?: string) => HTMLElement} */
  const element = (tag, text, className = "") => Object.assign(document.createElement(tag), { textContent: text, className });

  /** @param {OwnBot} bot */
  const describe = (bot) => {
    const heading = element("h3", `${bot.name}, version ${bot.version}, ${bot.status}`);
    if (bot.nights.length === 0) return [heading, element("p", "Its log and faults will be here after its first night.", "note")];
    const night = document.createElement("select");
    night.ariaLabel = "Night";
    night.append(...bot.nights.map((number) => new Option(`Night ${number}`, String(number))).reverse());
    const buttons = ["Log", "Faults"].map((what) => {
      const button = element("button", what);
      button.addEventListener("click", async () => {
        const { ok, text } = await ask(`nights/${night.value}/bots/${bot.id}/${what.toLowerCase()}`);
        say("reading", text || `Nothing, on night ${night.value}.`, ok ? "" : "bad");
      });
      return button;
    });
    const row = element("p", "", "buttons");
    row.append(night, ...buttons);
    return [heading, row];
  };

  /** Lists the author's bots, and returns what the site said of the token. */
  const signIn = async () => {
    const reply = await ask("me");
    byId("reading").hidden = true;
    if (!reply.ok) {
      byId("own").replaceChildren(element("p", reply.text, "note"));
      return reply;
    }
    /** @type {{ author: string, bots: OwnBot[] }} */
    const { author, bots } = JSON.parse(reply.text);
    const entered = bots.filter((bot) => bot.status === "entered");
    name.placeholder = entered.length === 1 ? entered[0].name : author;
    const greeting = element("p", bots.length > 0 ? `You are ${author}.` : `You are ${author}, and you have no bot yet.`, "note");
    byId("own").replaceChildren(greeting, ...bots.flatMap(describe));
    return reply;
  };

  const upload = async (/** @type {File} */ module) => {
    const limit = Number(form.dataset.moduleMb);
    if (module.size > limit * 2 ** 20) return { ok: false, text: `The file is larger than this league's limit of ${limit} MB.` };
    // A browser may send a whole file before it reads an error response.
    const known = await signIn();
    if (!known.ok) return known;
    const reply = await ask(`submissions?${new URLSearchParams({ name: name.value })}`, { method: "POST", body: module });
    await signIn();
    return reply;
  };

  token.addEventListener("change", signIn);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const module = file.files?.[0];
    if (!module) return;
    submit.disabled = true;
    say("outcome", "Uploading and checking. A Python bot can take a minute.");
    const { ok, text } = await upload(module);
    say("outcome", text, ok ? "good" : "bad");
    submit.disabled = false;
  });
  // The form can be filled in before this script arrives. A field that is still being typed in fires its own event.
  submit.disabled = false;
  if (token.value && document.activeElement !== token) signIn();

  const site = new URL(".", location.href).href;
  for (const code of document.querySelectorAll(".command code")) code.textContent = (code.textContent ?? "").replace("SITE/", () => site);
}
