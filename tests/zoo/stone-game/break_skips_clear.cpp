// Clears the counts in the loop that checks them, and leaves that loop at the first odd one.
// fault: wrong-answer
// smallest: 1 2 / 2
#include <cstdio>
int n,x,num[105];
int main(){
	while(scanf("%d",&n)==1&&n){
		for(int i=0;i<n;i++)scanf("%d",&x),num[x]++;
		int win=0;
		for(int i=1;i<=100;i++){
			win=num[i]&1;
			num[i]=0;
			if(win)break;
		}
		printf("%d\n",win);
	}
}
