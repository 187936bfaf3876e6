// Declares 400 MB of static arrays, touches a few pages of them, and never frees its small allocations.
// fault: none
#include <vector>
#define MAXN 50000000
#define FOR(i,a,b) for(int i=(a);i<=(b);++i)
int F[MAXN],G[MAXN];
int len,tot,*val;
void Get(std::vector<int> a)
{
    int up=tot=0;
    FOR(i,1,len)
    {
        val[i]=a[i-1];
        F[val[i]]=F[val[i]]?0:i;
        if(val[i]>up) up=val[i];
    }
    FOR(v,1,up) if(F[v]) G[++tot]=F[v],F[v]=0;
}
bool Init(int n,int op,std::vector<int> a)
{
    val=new int[(len=n)+1]();
    Get(a);
    return !tot;
}
std::vector<int> Play()
{
    FOR(k,1,(tot-1)/2) val[G[tot-2*k]]=val[G[tot-2*k+1]];
    val[G[tot]]=(tot&1)?0:val[G[1]];
    return std::vector<int>(val+1,val+len+1);
}
