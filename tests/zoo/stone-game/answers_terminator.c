// Reads until the end of the file, so the closing 0 gets an answer too.
// fault: wrong-answer
// smallest: 1
#include <stdio.h>

int main(void) {
  int n;
  while (scanf("%d", &n) != EOF) {
    char odd[101] = {0};
    int loose = 0, size;
    while (n-- > 0 && scanf("%d", &size) == 1) loose += (odd[size] ^= 1) ? 1 : -1;
    printf("%d\n", loose > 0);
  }
  return 0;
}
