"use strict";
// The hand-in's line and file. hand_in.py defines them, and a test holds the two to the same bytes.

const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
const UNPRINTABLE = /[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff]/gu;

const utf8 = (text) => new TextEncoder().encode(text);

function base32(bytes) {
  const bits = Array.from(bytes, (byte) => byte.toString(2).padStart(8, "0")).join("");
  return bits.match(/.{1,5}/g).map((five) => ALPHABET[parseInt(five.padEnd(5, "0"), 2)]).join("");
}

function crc32(bytes) {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return [24, 16, 8, 0].map((shift) => (~crc >>> shift) & 255);
}

function cleanName(typed) {
  return typed.replace(UNPRINTABLE, " ").replace(/\s+/g, " ").trim().normalize("NFC");
}

function nameProblem(name, most) {
  if (!/[\p{L}\p{N}]/u.test(name)) return "Type your name, so that your teacher knows whose answers these are.";
  return [...name].length > most ? `A name can have ${most} characters. Type a shorter one.` : "";
}

function answerLetters(mask, count) {
  return Array.from({ length: count }, (_, n) => ALPHABET[(mask >> (5 * n)) & 31]).join("");
}

function handInLine({ prefix, quiz, positions }, answers, name) {
  const body = [prefix, quiz, positions, answers, base32(utf8(name))].join("-");
  return `${body}-${base32(crc32(utf8(body))).slice(0, 6)}`;
}

function handInFile(quiz, title, name, line) {
  const words = [...name].slice(0, 40).join("").toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) || [];
  const text = `Whiteboard hand-in\nName: ${name}\nQuiz: ${title}\n\n${line}\n`;
  return new File([text], ["hand-in", ...words, `${quiz}.txt`].join("-"), { type: "text/plain;charset=utf-8" });
}
