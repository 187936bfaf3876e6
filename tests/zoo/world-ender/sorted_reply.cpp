// Sorts the piles in place and replies in sorted order, so piles lose their indices.
// fault: illegal-move
// smallest: 1 2 1
#include <bits/stdc++.h>
using namespace std;
vector<int> v;
void Get(vector<int> a){v=a;sort(v.begin(),v.end());}
bool Init(int n,int op,vector<int> a){
    Get(a);
    for(int i=0;i<n;i+=2)if(i+1==n||v[i]!=v[i+1])return 0;
    return 1;
}
vector<int> Play(){
    int n=v.size(),z=count(v.begin(),v.end(),0);
    if((n-z)&1)v[n-1]=0;
    else v[n-1]=v[z++];
    for(;z<n-1;z+=2)v[z]=v[z+1];
    return v;
}
