import { create } from 'zustand';
import { LANGUAGES, type Language, type Phrase } from '../../shared/phrase.ts';

const LOCALES: Record<Language, string> = { en: 'en', zh: 'zh-Hans', ja: 'ja' };

function systemLanguage(): Language {
  const spoken = navigator.languages.map((tag) => LANGUAGES.find((code) => code === tag.split('-')[0]));
  return spoken.find(Boolean) ?? 'en';
}

const useCurrent = create<Language>(() => 'en');

export function setLanguage(choice: Language | 'system'): void {
  const language = choice === 'system' ? systemLanguage() : choice;
  document.documentElement.lang = LOCALES[language];
  useCurrent.setState(language, true);
}

export function useLanguage(): Language {
  return useCurrent();
}

const TRANSLATORS: Record<Language, (text: Phrase) => string> = {
  en: (text) => text.en,
  zh: (text) => text.zh,
  ja: (text) => text.ja,
};

/** `t(phrase)` in the interface's language. The function changes only when the language does. */
export function useText(): (text: Phrase) => string {
  return TRANSLATORS[useCurrent()];
}

/** For code outside components. */
export function currentLanguage(): Language {
  return useCurrent.getState();
}

export function translate(text: Phrase): string {
  return text[currentLanguage()];
}

setLanguage('system');
