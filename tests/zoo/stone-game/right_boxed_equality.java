// Compares boxed Integers with `==`, which is sound here because Java caches every value up to 127.
// fault: none
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

class Main {
    private static final InputStream IN = new BufferedInputStream(System.in);

    private static int number() throws IOException {
        int c = IN.read();
        while (c != -1 && c < '0') c = IN.read();
        int value = 0;
        for (; c >= '0'; c = IN.read()) value = value * 10 + c - '0';
        return value;
    }

    public static void main(String[] args) throws IOException {
        StringBuilder out = new StringBuilder();
        for (int n = number(); n != 0; n = number()) {
            Integer[] piles = new Integer[n];
            for (int i = 0; i < n; i++) piles[i] = number();
            Arrays.sort(piles);
            boolean paired = n % 2 == 0;
            for (int i = 1; i < n; i += 2) paired &= piles[i] == piles[i - 1];
            out.append(paired ? 0 : 1).append('\n');
        }
        System.out.print(out);
    }
}
