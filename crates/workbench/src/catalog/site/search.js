// Without this script the index is a plain list.
const search = document.querySelector("search");
const [input, status] = search.children;
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const rows = [...document.querySelectorAll(".index li")].map((row) => [row, plain(`${row.textContent} ${row.dataset.words}`)]);

function filter() {
  const words = plain(input.value).split(/\s+/).filter(Boolean);
  for (const [row, text] of rows) row.hidden = !words.every((word) => text.includes(word));
  const found = rows.filter(([row]) => !row.hidden).length;
  status.textContent = words.length > 0 ? `${found} of ${rows.length} found` : "";
}
search.hidden = false;
input.addEventListener("input", filter);
// A browser puts the words back when the user returns to the page.
addEventListener("pageshow", filter);
