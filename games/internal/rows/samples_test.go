package rows

import "testing"

func TestHeadings(t *testing.T) {
	const input, output = "\n2\n4\n3 4 9 4\n3\n2 8 5\n", "\n12\n7\n"
	var tests []readCase
	for _, headings := range [][2]string{
		{"[Input]", "[Output]"}, {"【入力】", "【出力】"}, {"**[Sample Input 1]**", "**[Sample Output 1]**"},
		{"예제 입력 1", "예제 출력 1"}, {"예제 입력 1 복사", "예제 출력 1 복사"}, {"입력 예시", "출력 예시"},
		{"样例输入", "样例输出"}, {"輸入範例", "輸出範例"}, {"Входные данные", "Выходные данные"},
		{"Exemplo de Entrada", "Exemplo de Saída"}, {"Input example", "Output example"},
		{"SAMPLE INPUT:", "OUTPUT FORMAT:\n* Line 1: The best total.\nSAMPLE OUTPUT:"},
		{"Input", "Output\nCase 1:\n5\nCase 2:"},
	} {
		text := headings[0] + input + headings[1] + output
		tests = append(tests, readCase{name: text, text: text, rows: "[[3 4 9 4] [2 8 5]]"})
	}
	checkReadings(t, tests)
}

func TestEachSampleIsACase(t *testing.T) {
	const rows, first = "[[2 6 3] [4 9 8 1]]", "Input: nums = [2,6,3]\nOutput: false\n"
	checkReadings(t, []readCase{
		{"a declaration", first + "Input: int[] nums = {4,9,8,1}\nOutput: true\n", rows, ""},
		{"a template", first + "Input: std::vector<int> v = {4,9,8,1};\nOutput: true\n", rows, ""},
		{"a call", first + "Input: List.of(4,9,8,1)\nOutput: true\n", rows, ""},
		{"cases in Markdown", "**Case 1:**\n`[2, 6, 3]`\n\n**Case 2:**\n`[4, 9, 8, 1]`\n", rows, ""},
		{"cases in columns", "### Test 1\n2\n6\n3\n### Test 2\n4\n9\n8\n1\n", rows, ""},
		{"cases with counts", "Case #1\n3\n2 6 3\nCase #2\n4\n4 9 8 1\n", rows, ""},
		{"cases with outputs", "Case 1:\n[2,6,3]\nOutput: 5\nCase 2:\n[4,9,8,1]\nOutput: 12\n", rows, ""},
		{"labels of two words", "Test case 1: [2,6,3]\nTest case 2: [4,9,8,1]\n", rows, ""},
		{"answers after arrows", "a = [2,6,3]  ->  5\na = [4,9,8,1] → true\n", rows, "->  5; → true"},
		{"a description is no sample", "Input\nA[i] is a pile.\nSample Input\n[2,6,3]\n[4,9,8,1]\n", rows, ""},
		{"labels that may mean input are a table's", "Entrada: 2\nSalida: 6\nOtro: 3", "[[2 6 3]]", ""},
	})
	checkRefusals(t, []refusalCase{
		{"a sample that lacks its first number", first + "Input: nums = [x,9,8]\n", NotInteger, "x"},
		{"an empty sample", first + "Input: []\n", NoNumbers, ""},
		{"an arrow between two lists", "[6,2,3] -> [2,3]", SeveralLists, "2,3"},
	})
}
