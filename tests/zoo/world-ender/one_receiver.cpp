// Get records only the first pile that grew, as if every adversary were that of subtask 5.
// fault: illegal-move
// smallest: 1 3 1 3
#include <algorithm>
#include <numeric>
#include <vector>

std::vector<int> known;

bool Init(int n, int op, std::vector<int> a)
{
    known = a;
    std::sort(a.begin(), a.end());
    int slack = 0;
    for (int i = n - 1, sign = 1; i >= 0; i--, sign = -sign)
        slack += sign * a[i];
    return slack == 0;
}

void Get(std::vector<int> a)
{
    int shrank = -1, grew = -1;
    for (int i = 0; i < int(a.size()); i++)
    {
        if (a[i] < known[i]) shrank = i;
        if (a[i] > known[i] && grew < 0) grew = i;
    }
    if (shrank >= 0) known[shrank] = a[shrank];
    if (grew >= 0) known[grew] = a[grew];
}

std::vector<int> Play()
{
    std::vector<int> id(known.size());
    std::iota(id.begin(), id.end(), 0);
    id.erase(std::remove_if(id.begin(), id.end(), [](int i) { return known[i] == 0; }), id.end());
    if (id.empty()) return known;
    std::stable_sort(id.begin(), id.end(), [](int i, int j) { return known[i] > known[j]; });
    known[id.front()] = id.size() % 2 == 1 ? 0 : known[id.back()];
    for (int k = 2; k < int(id.size()); k += 2)
        known[id[k]] = known[id[k - 1]];
    return known;
}
