// Looks for the xor's top bit from bit 12 down, though a gap can reach 9999.
// fault: illegal-move
// smallest: 8193
#include <vector>
using namespace std;
const int LOG=12;
int n,X,c[1005],d[1005];
void Get(vector<int> a){
	X=0;
	for(int i=1;i<=n;i++)c[i]=a[i-1],d[i]=c[i]-c[i-1]-1;
	for(int i=n;i>0;i-=2)X^=d[i];
}
bool Init(int m,int op,vector<int> a){
	n=m,Get(a);
	return !X;
}
vector<int> Play(){
	int b=LOG;
	while(b&&!(X>>b&1))b--;
	for(int i=n;i>0;i-=2)if(d[i]>>b&1){
		c[i]=c[i-1]+1+(d[i]^X);
		break;
	}
	return vector<int>(c+1,c+n+1);
}
