package rows

import (
	"slices"
	"strings"
	"unicode"
)

// A vocabulary is words in lower case. One in Latin or Cyrillic letters must stand whole, and any
// other may be joined to more, as in 合計点.
type vocabulary []string

var (
	// The words of headings.
	inputWords = vocabulary{
		"input", "入力", "输入", "輸入", "입력", "входные данные", "ввод",
		"ejemplo de entrada", "entrada de ejemplo", "exemplo de entrada", "beispieleingabe",
	}
	outputWords = vocabulary{
		"output", "explanation", "constraints", "出力", "説明", "制約", "输出", "輸出", "解释", "출력", "выходные данные", "вывод",
		"ejemplo de salida", "salida de ejemplo", "exemplo de saída", "beispielausgabe",
	}
	// A sample word may stand before or after those, as in "Sample Input" and "入力例".
	sampleWords = vocabulary{"sample", "example", "test", "expected", "your", "例", "样例", "示例", "範例", "예제", "예시"}
	// A format word after them heads a description, and no sample.
	formatWords = vocabulary{"format", "specification", "形式", "格式", "형식"}
	caseWords   = vocabulary{"case", "test case", "testcase", "test", "example", "sample", "ケース", "例", "示例", "样例", "예제"}
	// Sites put a button beside a heading, whose label is pasted with it.
	buttonWords = vocabulary{"copy", "복사"}

	// The words of labels.
	totalWords = vocabulary{
		"total", "totals", "subtotal", "sum", "summe", "gesamt", "gesamtergebnis", "gesamtsumme", "insgesamt", "zwischensumme",
		"somme", "totale", "totaal", "suma", "soma", "summa", "razem", "toplam", "итого", "итог", "всего", "сумма",
		"合計", "総計", "小計", "合计", "总计", "小计", "總計", "합계", "총계", "소계",
	}
	// A result word names a figure that is worked out from a row, and follows it.
	resultWords = slices.Concat(averageWords, givenNames, vocabulary{
		"expected", "answer", "ans", "result", "output", "returns", "want", "winner", "margin", "difference", "best",
		"count", "maximum", "minimum", "ergebnis", "anzahl", "highest", "lowest", "件数", "人数", "sieger",
		"答え", "期待", "結果", "勝者", "先手", "後手", "最大", "最小", "個数",
	})
	// An average is the one figure about whole numbers that need not be whole.
	averageWords = vocabulary{
		"mean", "average", "avg", "median", "mittelwert", "moyenne", "durchschnitt", "promedio", "media", "среднее", "平均", "평균",
	}
	// These results are also what people are called.
	givenNames = vocabulary{"max", "min"}
	// An index word heads a column that numbers the rows, or dates them.
	indexWords = vocabulary{
		"no", "nr", "id", "index", "case", "test", "game", "row", "round", "move", "番号", "試合",
		"year", "jahr", "année", "año", "год", "年", "年度", "年份", "연도",
	}
	// A number after a name word is part of a name, as in "player 1".
	nameWords = append(vocabulary{
		"player", "game", "row", "round", "day", "week", "question", "problem",
		"exercise", "homework", "lesson", "level", "class",
		"table", "sheet", "page", "part", "set", "step", "no", "プレイヤー", "問",
	}, caseWords...)
	// A count word names the length of the row beneath it, as in "n = 4".
	countWords = vocabulary{"n", "size", "len", "length", "count"}
	// A period word heads either a column that dates the rows, or one of a series, as in "Day,Night".
	periodWords = vocabulary{"day", "week", "month"}
	// A number in brackets after a source word is a footnote's, as in "see [1]".
	sourceWords = vocabulary{
		"see", "see also", "cf", "source", "ref", "reference", "note", "footnote", "siehe", "voir", "参考", "参照", "出典",
	}
	// A list word names a function whose arguments are a row, however few.
	listWords = vocabulary{"array", "c", "aslist", "listof", "arrayof", "intarrayof", "of", "list", "tuple"}

	// The words that stand among numbers.
	conjunctions = vocabulary{" and ", " & ", " und ", " et ", " y ", "と"}
	// A placeholder stands where a number should be.
	placeholders = vocabulary{"n/a", "n.a.", "na", "nan", "null", "nil", "none",
		"inf", "tbd", "missing", "unknown", "error", "不明", "なし", "absent", "欠席", "k.a."}
	numberWords = vocabulary{"zero", "one", "two", "three", "four", "five", "six",
		"seven", "eight", "nine", "ten", "eleven", "twelve"}
	// A scale word changes the number before it, or joins it to the next.
	scaleWords = vocabulary{"k", "x", "e", "o", "hundred", "thousand", "million",
		"billion", "bn", "dozen", "十", "百", "千", "万", "億", "만"}
	// An ordinal word makes the number before it a label.
	ordinalWords = vocabulary{"st", "nd", "rd", "th", "am", "pm", "年", "月", "日", "週", "番", "位", "組", "号", "目", "월"}
)

// is reports whether s is one of the words, in any case.
func (v vocabulary) is(s string) bool {
	return slices.ContainsFunc(v, func(word string) bool { return len(word) == len(s) && strings.EqualFold(word, s) })
}

// in reports whether s holds one of the words.
func (v vocabulary) in(s string) bool {
	for word := range strings.FieldsFuncSeq(s, func(r rune) bool { return !unicode.IsLetter(r) }) {
		isJoinable := word[0] >= 0xE0 // three bytes to a character, as in all East Asian scripts
		if v.is(word) || isJoinable &&
			slices.ContainsFunc(v, func(w string) bool { return w[0] >= 0xE0 && strings.Contains(word, w) }) {
			return true
		}
	}
	return false
}

// pattern matches any of the words, none of which has a special character.
func (v vocabulary) pattern() string { return `(?:` + strings.Join(v, "|") + `)` }

// namesTotal takes 計 for a total only by itself: 時計 is a clock.
func namesTotal(label string) bool { return totalWords.in(label) || firstWord(label) == "計" }

// NamesFigure reports whether a heading names a total or a result, and so nothing that is played.
func NamesFigure(heading string) bool { return namesTotal(heading) || resultWords.in(heading) }

// NamesIndex reports whether the first heading is that of a column that numbers the rows, and not one of a series.
func NamesIndex(headings []string) bool {
	name := firstWord(headings[0])
	return len(headings) > 1 && !hasDigit(headings[0]) &&
		(strings.Trim(headings[0], "#") == "" || indexWords.is(name) && name != firstWord(headings[1]))
}

// MayNameIndex reports whether a heading such as "n" may count or number what stands beside it.
// It may as well be one of a series, as in "N,E,S,W", so the caller must ask.
func MayNameIndex(heading string) bool { return countWords.is(heading) || periodWords.is(heading) }

// firstWord returns the first run of letters.
func firstWord(s string) string {
	for word := range strings.FieldsFuncSeq(s, func(r rune) bool { return !unicode.IsLetter(r) }) {
		return word
	}
	return ""
}
