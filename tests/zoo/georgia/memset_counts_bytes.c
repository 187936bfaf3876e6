// Gives memset the number of cells instead of bytes, so far cells keep their pieces for the next match.
// fault: wrong-answer
// smallest: 2501 / 1
#include <stdio.h>
#include <string.h>
#define M 10001
int taken[M], list[M];
int main(void){
	int cases,n,x,i,k,ans;
	scanf("%d",&cases);
	while(cases--){
		memset(taken,0,M);
		scanf("%d",&n);
		while(n--){scanf("%d",&x);taken[x]=1;}
		for(k=0,i=1;i<M;i++)if(taken[i])list[++k]=i;
		for(ans=0;k>=1;k-=2)ans^=list[k]-list[k-1]-1;
		if(ans)printf("Georgia will win\n");
		else printf("Bob will win\n");
	}
	return 0;
}
