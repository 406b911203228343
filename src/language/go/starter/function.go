package main

func solution(numbers []int) int {
	total := 0
	for _, number := range numbers {
		total += number
	}
	return total
}
