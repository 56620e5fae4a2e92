// Finds work that was saved for another chapter, or under another title, and may now belong here.
/* global lectern, findPlace, mayHaveMovedTo */
/* exported loadEditorData, takeMovedTexts, otherCourses, takeCourse */

/**
 * @param {string} chapter its name
 * @param {string | number} version keeps the browser from taking an earlier edition's file from its cache
 * @returns {Promise<EditorData>}
 */
function loadEditorData(chapter, version) {
  return lectern.load(`lectern-assets/cells/${chapter.split("/").map(encodeURIComponent).join("/")}.js?${version}`);
}

/**
 * Takes over the texts whose exercise has moved here, or whose chapter this is under a new name.
 * It also notes which chapters are gone, so that their other texts are offered.
 * @param {ChapterWork} work
 */
async function takeMovedTexts(work) {
  const { store, data } = work;
  const ours = () => [...store.texts].filter(([, saved]) => saved.course === data.course && saved.kind !== "checks");
  const elsewhere = () => ours().filter(([, saved]) => saved.chapter !== data.name);
  const chapters = new Set(elsewhere().map(([, saved]) => saved.chapter));
  if (chapters.size === 0) return;

  // Only this list says that a chapter is gone. After a load that fails, the texts stay where they are.
  /** @type {string[] | null} */
  const editable = await lectern.load(`lectern-assets/editable.js?${Date.now()}`).catch(() => null);
  if (!editable) return;
  for (const chapter of chapters) {
    const isGone = !editable.includes(chapter);
    const other = isGone ? null : await loadEditorData(chapter, Date.now()).catch(() => null);
    if (isGone) work.goneChapters.add(chapter);
    else if (!other) continue;
    for (const [id, saved] of elsewhere()) {
      if (saved.chapter !== chapter || (other && findPlace(saved.anchor, other.places) >= 0)) continue;
      if (mayHaveMovedTo(saved.anchor, data.places)) store.set(id, { ...saved, chapter: data.name });
    }
  }
}

/**
 * Returns the other titles under which work is saved at this address. Only the reader can tell a course that has
 * been renamed from another one that was here before.
 * @param {ChapterWork} work
 */
function otherCourses({ store, data }) {
  const titles = [...store.texts.values()].filter((saved) => saved.kind !== "checks").map((saved) => saved.course);
  return [...new Set(titles)].filter((title) => title !== data.course).sort();
}

/**
 * Makes the work that was saved under another title this course's.
 * @param {ChapterWork} work
 * @param {string} title
 */
async function takeCourse(work, title) {
  for (const [id, saved] of [...work.store.texts]) {
    if (saved.course === title) work.store.set(id, { ...saved, course: work.data.course });
  }
  await takeMovedTexts(work);
}
