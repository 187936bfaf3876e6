// A debugging printf survives in the branch that tops up a pile.
// fault: stdio
// smallest: 1 2 3
#include <cstdio>
#include <vector>
using namespace std;
int n,m,x[2005],cnt[4005],pos[4005],val[2005];
void Get(vector<int> a){
	int hi=0;m=0;
	for(int i=0;i<n;i++){x[i]=a[i];cnt[x[i]]++;pos[x[i]]=i;if(x[i]>hi)hi=x[i];}
	for(int v=1;v<=hi;v++){if(cnt[v]%2)val[++m]=v;cnt[v]=0;}
	cnt[0]=0;
}
bool Init(int _n,int op,vector<int> a){n=_n;Get(a);return m==0;}
vector<int> Play(){
	x[pos[val[m]]]=m%2?0:val[1];
	for(int i=2-m%2;i<m;i+=2){
		printf("give %d to %d\n",val[i+1]-val[i],pos[val[i]]);
		x[pos[val[i]]]=val[i+1];
	}
	return vector<int>(x,x+n);
}
